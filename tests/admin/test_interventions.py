from datetime import timedelta
from unittest import mock

import pytest

from core.problems import Problem
from games.actions import staff
from games.models import Game, Hand, Row
from tests.admin.helpers import GAMES, act, confirmation, logged, read, staff_browser, words
from tests.games.helpers import (
    awaited_seats,
    events,
    move,
    open_game,
    pass_time,
    start_game,
    time_left,
    view,
)

ACTIONS = [
    *("extend", "pause", "resume", "move", "retry"),
    *("autopilot", "turn-mail", "give-seat", "cancel"),
]


def told(game, user):
    """What a player hears of staff."""
    return [event["type"] for event in events(game, user) if event.get("reason") == "staff"]


def test_extending_the_deadline(clock, game, users, support):
    page = act(support, GAMES, game, "extend", amount=" 5 ", unit="hours", note="Ben is ill")

    assert time_left(game) == timedelta(days=2, hours=5)
    assert told(game, users[0]) == ["deadline_extended"]
    message = "Extended the deadline of step 1 by 5 hours. Note: Ben is ill"
    assert logged() == [("sam", game, message)]
    assert message in page
    assert "Ben is ill" not in str(events(game, users[0]))


@pytest.mark.parametrize(
    ("amount", "reason"),
    [("0", "greater than"), ("1.5", "whole number"), ("31", "At most 30 days")],
)
def test_a_wrong_extension_is_explained(clock, game, support, amount, reason):
    assert reason in act(support, GAMES, game, "extend", amount=amount, unit="days")
    assert (time_left(game), logged()) == (timedelta(days=2), [])


def test_only_staff_end_their_pause_and_the_clock_waits(clock, game, users, support):
    assert "Only staff can resume it" in act(support, GAMES, game, "pause")
    with pytest.raises(Problem, match="paused"):
        move(game, users[0], card=view(game, users[0])["you"]["hand"][0])
    pass_time(clock, days=10)
    assert view(game)["status"] == "paused"

    act(support, GAMES, game, "resume")

    assert (awaited_seats(game), time_left(game)) == ([1, 2], timedelta(days=2))
    assert told(game, users[1]) == ["game_paused", "game_resumed"]
    assert logged() == [("sam", game, "Paused the game."), ("sam", game, "Resumed the game.")]


def test_moving_for_the_missing_keeps_the_moves_made(game, users, support):
    card = view(game, users[0])["you"]["hand"][-1]
    move(game, users[0], card=card)

    page = act(support, GAMES, game, "move")

    assert {"seat": 1, "card": card} in events(game, type="cards_revealed")[0]["revealed"]
    assert told(game, users[1]) == ["moved_for_player"]
    assert "An administrator had a move made for ben." in page
    assert logged() == [("sam", game, f"Moved for seat 2 (account {users[1].pk}) in step 1.")]


@pytest.mark.parametrize("action", ["move", "extend"])
def test_two_staff_do_not_both_do_it(game, users, support, trusted, action):
    late = confirmation(support, GAMES, game, action)
    act(trusted, GAMES, game, action, amount=1, unit="days")
    after_one = view(game)

    assert "has changed since you opened this page" in words(late(amount=1, unit="days"))
    assert (view(game), len(logged())) == (after_one, 1)


def test_retrying_a_failed_resolution(game, users, support):
    with mock.patch("games.actions.resolution.resolve", side_effect=ValueError("hand: 3 40 77")):
        move(game, users[0])
        move(game, users[1])
    page = read(support, GAMES, game)
    assert "has failed once: ValueError at" in page
    assert "3 40 77" not in page

    assert "has failed" not in act(support, GAMES, game, "retry")
    assert (view(game)["step"], told(game, users[0])) == (2, ["resolution_retried"])
    assert logged() == [("sam", game, "Retried step 1.")]


def test_a_seat_on_autopilot_is_not_waited_for(game, users, support):
    move(game, users[0])
    act(support, GAMES, game, "autopilot", seat=2)

    assert (view(game)["players"][1]["state"], view(game)["step"] > 1) == ("autopilot", True)
    assert told(game, users[0]) == ["autopilot_started"]
    assert logged() == [("sam", game, f"Put seat 2 (account {users[1].pk}) on autopilot.")]


@pytest.mark.parametrize("typed", [" CAT ", "Cat <CAT@example.org>"])
def test_giving_a_seat_away(game, users, trusted, typed):
    ana, ben, cat = users
    hand = view(game, ben)["you"]["hand"]

    act(trusted, GAMES, game, "give-seat", seat=2, account=typed)

    assert (view(game, cat)["you"]["hand"], view(game, ben)["you"]) == (hand, None)
    assert told(game, ana) == ["seat_reassigned"]
    assert logged() == [("tess", game, f"Gave seat 2 from account {ben.pk} to account {cat.pk}.")]


@pytest.mark.parametrize(
    ("seat", "account", "reason"),
    [
        (2, "nobody", "No account has"),
        (2, "ana", "already in this game"),
        (7, "cat", "Nothing was done"),
    ],
)
def test_a_refused_gift_of_a_seat_leaves_no_trace(game, users, trusted, seat, account, reason):
    assert reason in act(trusted, GAMES, game, "give-seat", seat=seat, account=account)
    assert (told(game, users[0]), logged()) == ([], [])


def test_cancelling(game, users, support):
    assert "by staff" in act(support, GAMES, game, "cancel")
    assert (view(game)["status"], told(game, users[0])) == ("cancelled", ["game_cancelled"])
    assert logged() == [("sam", game, "Cancelled the game.")]


def test_nothing_happens_without_its_log_entry(game, support):
    submit = confirmation(support, GAMES, game, "cancel")
    with mock.patch("core.staff.log.write", side_effect=OSError), pytest.raises(OSError):  # noqa: PT011
        submit()
    assert view(game)["status"] == "active"


BREAKAGES = {
    "rules": lambda game: Game.objects.filter(pk=game).update(rules={"colour": "blue"}),
    "phase": lambda game: Game.objects.filter(pk=game).update(phase="lunch", revealed=[7]),
    "hands": lambda game: Hand.objects.update(cards=5, queue={"a": None}),
    "rows": lambda game: Row.objects.update(cards=["x"]),
    "events": lambda game: Game.objects.get(pk=game).events.update(public=[], private=3),
}


@pytest.mark.parametrize("part", BREAKAGES)
def test_a_broken_game_can_be_opened_and_cancelled(game, trusted, part):
    BREAKAGES[part](game)

    assert "Sunday night" in words(trusted.get(GAMES))
    assert "stored state cannot be read" in read(trusted, GAMES, game)
    assert "stored state is broken" in act(trusted, GAMES, game, "move")
    assert "c0ffee5eed" in act(trusted, GAMES, game, "secrets")
    act(trusted, GAMES, game, "cancel")

    assert Game.objects.get().status == "cancelled"
    assert len(logged()) == 2


def test_reading_a_confirmation_changes_nothing(game, root):
    before = view(game)
    for action in ACTIONS:
        root.get(f"{GAMES}{game}/{action}/", {"amount": 1, "unit": "days", "seat": 1})
    assert (view(game), logged()) == (before, [])


def test_an_ended_game_refuses_every_action(game, root):
    staff.cancel(game)
    before = view(game)
    for action in ACTIONS:
        fields = {"amount": 1, "unit": "days", "seat": 1, "account": "cat"}
        response = root.post(f"{GAMES}{game}/{action}/", fields, follow=True)
        assert [message.level_tag for message in response.context["messages"]] == ["error"]
    assert (view(game), logged()) == (before, [])


def test_every_action_needs_its_permission(game):
    viewer = staff_browser("vic", permissions=["view_game", "see_secrets"])
    assert "Cancel the game" not in read(viewer, GAMES, game)
    assert {viewer.post(f"{GAMES}{game}/{action}/").status_code for action in ACTIONS} == {403}
    viewer.post(GAMES, {"action": "cancel", "_selected_action": game, "confirmed": 1})
    assert view(game)["status"] == "active"


def test_not_even_a_superuser_has_a_form_for_game_state(game, root):
    assert root.post(f"{GAMES}{game}/change/", {"status": "finished"}).status_code == 403
    for path in (f"{GAMES}add/", f"{GAMES}{game}/delete/", "/admin/games/hand/"):
        assert root.post(path, {"post": "yes"}).status_code == 404
    root.post(GAMES, {"action": "delete_selected", "_selected_action": game, "post": "yes"})
    assert view(game)["status"] == "active"


def test_many_games_are_confirmed_once_and_logged_each(clock, game, users, support):
    other, waiting = start_game(users[1:]), open_game(users[0], name="Not yet")
    chosen = {"action": "extend", "_selected_action": [game, other, waiting]}
    assert "3 selected" in words(support.post(GAMES, chosen | {"index": 0}))
    assert logged() == []

    confirmed = chosen | {"confirmed": 1, "amount": 1, "unit": "days"}
    page = words(support.post(GAMES, confirmed, follow=True))

    assert "done for 2 of 3" in page
    assert "Left out Not yet: This game is not waiting for any player." in page
    assert time_left(game) == time_left(other) == timedelta(days=3)
    assert {entry[1] for entry in logged()} == {game, other}
