import pytest
from django.utils import translation

from accounts.actions import deletion
from games.actions import lobby, resignation, staff
from games.mail.reading import Context, understand
from games.models import Game
from games.presentation import narration, words
from games.rules.moves import Move
from tests.accounts.helpers import make_user
from tests.games.helpers import events, make_users, open_game, view

VIEW = {
    "id": "",
    "you": {"seat": 2},
    "players": [{"seat": 1, "name": "ana"}, {"seat": 2, "name": "%(x)s"}],
}


def told(*happened):
    return [(line.text, line.about_you) for line in narration.narrate(happened, VIEW)]


def test_a_taken_row_is_one_sentence():
    card = {"seat": 2, "card": 3, "row": 1}
    taken = {"type": "row_taken", "heads": 1, "reason": "no_fit", **card}
    assert told(taken, {"type": "card_placed", **card}) == [
        ("%(x)s could not place the 3 and took row 1: 1 head.", True)
    ]


def test_bookkeeping_and_unknown_events_are_left_out():
    assert told({"type": "step_opened", "step": 2}, {"type": "novel"}) == []


def test_a_shared_win_names_everyone_in_the_active_language():
    with translation.override("es"):
        [(text, _about_you)] = told({"type": "game_finished", "winners": [1, 2]})
    assert text == "Terminó la partida. Comparten la victoria ana, %(x)s."


def test_who_left_before_the_start_is_not_taken_for_who_moved_into_the_seat(db):
    ana, ben = make_users(2)
    game_id = open_game(ana, 3)
    lobby.join(ben, game_id, Game.objects.get().invite_code)
    lobby.leave(ana, game_id)
    lines = narration.narrate(events(game_id, ben), view(game_id, ben))
    assert [line.text for line in lines][1:] == [
        "A player joined.",
        "ben joined.",
        "A player left.",
    ]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    "move",
    [
        *(Move(name) for name in ("fifth_row", "take_seven", "plus")),
        *(Move(name, row=2) for name in ("stop", "insert")),
        Move("replace", card=12),
        Move("shift", card=12, row=4),
    ],
)
def test_a_special_can_be_answered_as_the_mail_words_it(move, language):
    with translation.override(language):
        assert understand(words.move_text(move), Context("choose_special")) == move


def test_whoever_is_given_a_seat_is_not_credited_with_its_past(db, django_assert_num_queries):
    gone, ana, ben, cat, dan = (make_user(name) for name in ("gone", "ana", "ben", "cat", "dan"))
    game_id = open_game(gone, 3, visibility="public")
    lobby.join(ana, game_id)
    lobby.leave(gone, game_id)
    for user in (ben, gone):
        lobby.join(user, game_id)
    resignation.resign(ben, game_id)
    for seat, user in ((2, cat), (2, dan), (1, cat)):
        staff.give_seat(game_id, seat, user)

    def history(reader, latest=0):
        happened, seen = events(game_id, reader)[-latest:], view(game_id, reader)
        with django_assert_num_queries(2):
            return {line.text: line.about_you for line in narration.narrate(happened, seen)}

    assert {
        "ana joined.": False,
        "ben joined.": False,
        "ben resigned, and a bot plays the seat.": False,
        "An administrator gave seat 2 to cat.": True,
        "An administrator gave seat 2 to dan.": False,
    }.items() <= history(cat).items()
    assert "ben resigned, and a bot plays the seat." in history(dan, latest=4)
    deletion.erase(ben)
    assert "Former player resigned, and a bot plays the seat." in history(cat)
    assert "ben" not in " ".join(history(cat))
