from datetime import timedelta

import pytest
from django.core import mail

from games.actions import staff
from tests.accounts.helpers import at_once, browser_for
from tests.admin.helpers import (
    GAMES,
    OUTBOX,
    USERS,
    confirmation,
    list_confirmation,
    logged,
    outcome,
    submitter,
    words,
)
from tests.games.helpers import start_game, time_left, view

ANSWERS = {
    "amount": 1,
    "unit": "days",
    "seat": 2,
    "account": "cat",
    "username": "benito",
    "email": "new@example.org",
    "password": "a long new password",
    "role": "Support",
}
ON_GAMES = ["extend", "pause", "move", "autopilot", "turn-mail", "give-seat", "cancel"]
ON_USERS = ["sign-out", "rename", "address", "password", "role", "ban", "delete"]


@pytest.mark.parametrize("action", ON_GAMES + ON_USERS)
def test_a_second_tap_changes_nothing_and_says_the_same(game, users, root, action):
    where = (GAMES, game) if action in ON_GAMES else (USERS, users[1].pk)
    submit = confirmation(root, *where, action)
    first = outcome(submit(**ANSWERS))
    after_one = (view(game), len(mail.outbox))

    assert outcome(submit(**ANSWERS)) == first
    assert [level for level, _text in first] == ["success"]
    assert (view(game), len(mail.outbox), len(logged())) == (*after_one, 1)


@pytest.mark.parametrize("action", ["extend", "pause", "cancel"])
def test_a_second_tap_in_a_filtered_list(clock, game, users, support, action):
    games = [game, start_game(users[1:])]
    submit = list_confirmation(support, f"{GAMES}?status=active", action, games)
    first = outcome(submit(**ANSWERS))
    after_one = [view(each) for each in games]

    assert outcome(submit(**ANSWERS)) == first
    assert first[0][1].endswith("done for 2 of 2.")
    assert ([view(each) for each in games], len(logged())) == (after_one, 2)


def test_a_second_tap_before_the_list_has_loaded_says_each_thing_once(game, users, support):
    ended = start_game(users[1:])
    staff.cancel(ended)
    submit = list_confirmation(support, GAMES, "cancel", [game, ended])
    submit(follow=False)
    shown = words(submit())
    assert (shown.count("done for 1 of 2."), shown.count("This game has ended.")) == (1, 1)


@pytest.mark.parametrize("in_list", [False, True])
def test_two_taps_at_once_extend_once(clock, game, support, in_list):
    if in_list:
        submit = list_confirmation(support, GAMES, "extend", [game])
    else:
        submit = confirmation(support, GAMES, game, "extend")
    taps = [browser_for(support.user) for _ in range(2)]

    pages = at_once(*(lambda by=by: submit(by, **ANSWERS) for by in taps))

    assert ['class="callout success"' in page.text for page in pages] == [True, True]
    assert (time_left(game), len(logged())) == (timedelta(days=3), 1)


def test_a_new_confirmation_extends_again(clock, game, support):
    for _ in range(2):
        list_confirmation(support, GAMES, "extend", [game])(**ANSWERS)
    assert time_left(game) == timedelta(days=4)


def test_an_old_confirmation_does_not_pause_again(game, support):
    submit = confirmation(support, GAMES, game, "pause")
    submit()
    staff.resume(game)
    submit()
    assert view(game)["status"] == "active"


def test_a_look_is_logged_once_for_two_taps_and_again_later(clock, game, trusted):
    submit = confirmation(trusted, GAMES, game, "secrets")
    submit()
    assert "c0ffee5eed" in words(submit())
    assert len(logged()) == 1

    clock.shift(10)
    submit()
    assert len(logged()) == 2


def test_two_taps_send_one_test_mail(support):
    submit = submitter(support, f"{OUTBOX}test/", support.get(f"{OUTBOX}test/"))
    assert outcome(submit()) == outcome(submit()) == [("success", "Posted a test mail.")]
    assert [each.to for each in mail.outbox] == [["sam@example.org"]]
