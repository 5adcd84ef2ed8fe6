import pytest
from django.utils import translation

from games.actions import lobby
from games.mail.reading import Context, understand
from games.models import Game
from games.presentation import narration, words
from games.rules.moves import Move
from tests.games.helpers import events, make_users, open_game, view

VIEW = {"you": {"seat": 2}, "players": [{"seat": 1, "name": "ana"}, {"seat": 2, "name": "%(x)s"}]}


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


def test_whoever_is_given_a_seat_is_not_credited_with_its_past():
    picks = [{"type": "card_drafted", "seat": 2, "card": card} for card in (5, 6)]
    happened = [picks[0], {"type": "seat_reassigned", "seat": 2}, picks[1]]
    assert told(*(event | {"seq": seq} for seq, event in enumerate(happened))) == [
        ("Former player picked the 5.", False),
        ("An administrator gave seat 2 to %(x)s.", True),
        ("%(x)s picked the 6.", True),
    ]
