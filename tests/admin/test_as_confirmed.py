"""An action does what its confirmation said, and the pages say what is so."""

from datetime import time, timedelta

import pytest
from django.core import mail

from accounts.actions import deletion
from accounts.models import Block, User
from games.actions import lobby, moves, resignation, seat_settings, staff
from games.models import Game, Seat
from outbox import digests, preferences
from outbox.models import Notice
from tests.accounts.helpers import mails_to
from tests.admin.helpers import (
    GAMES,
    LOG,
    USERS,
    act,
    confirmation,
    found,
    list_confirmation,
    logged,
    outcome,
    read,
    submitter,
    words,
)
from tests.games.helpers import awaited_seats, move, open_game, start_game, time_left, view


def test_nobody_is_moved_for_whom_the_confirmation_did_not_name(game, users, support):
    move(game, users[0])
    submit = confirmation(support, GAMES, game, "move")
    moves.withdraw(users[0], game, 1)

    again = submit()

    assert "Nothing was done" in words(again)
    assert "Awaited: ana, ben." in words(again)
    assert (awaited_seats(game), logged()) == ([1, 2], [])
    submitter(support, f"{GAMES}{game}/move/", again)()
    assert view(game)["step"] == 2


def test_a_seat_that_changed_hands_meanwhile_is_left_alone(game, users, support):
    submit = confirmation(support, GAMES, game, "autopilot")
    staff.give_seat(game, 2, users[2])
    assert "Nothing was done" in words(submit(seat=2))
    assert view(game)["players"][1]["state"] == "playing"


def test_a_choice_that_is_on_offer_no_longer_asks_again(game, users, support):
    submit = confirmation(support, GAMES, game, "turn-mail")
    move(game, users[1])
    page = words(submit(seat=2))
    assert ("Nothing was done" in page, "valid choice" in page) == (True, False)


@pytest.mark.parametrize(
    ("action", "fields", "meanwhile"),
    [
        ("rename", {"username": "Anna"}, {"username": "Annie"}),
        ("address", {"email": "new@example.org"}, {"email": "own@example.org"}),
        ("role", {"role": "Player"}, {"is_staff": True}),
    ],
)
def test_what_changed_in_an_account_meanwhile_is_not_overwritten(
    users, root, action, fields, meanwhile
):
    submit = confirmation(root, USERS, users[0].pk, action)
    User.objects.filter(pk=users[0].pk).update(**meanwhile)
    assert "Nothing was done" in words(submit(**fields))
    assert logged() == []


def test_a_text_that_changed_meanwhile_says_whose_is_shown(support):
    listing = "/admin/wordlist/wordlist/"
    support.get(listing)
    submit = confirmation(support, listing, 1, "edit")
    act(support, listing, 1, "edit", refused="turnip")
    assert "Yours is still below" in words(submit(refused="swede"))


def test_a_confirmation_warns_of_what_its_explanation_leaves_out(users, trusted):
    def asked(listing, pk, action):
        return words(trusted.get(f"{listing}{pk}/{action}/"))

    game = start_game(users[:2], rated=True)
    assert "The deadline is" in asked(GAMES, game, "extend")
    assert "rated as if they had resigned" in asked(GAMES, game, "give-seat")
    assert "nobody’s rating" in asked(GAMES, game, "cancel")
    staff.pause(game)
    assert "stays paused" not in asked(GAMES, game, "resume")
    for seat in (1, 2):
        staff.start_autopilot(game, seat)
    assert "stays paused" in asked(GAMES, game, "resume")
    User.objects.filter(pk=users[2].pk).update(kind="guest", email="", email_verified_at=None)
    assert "cannot sign in again" in asked(USERS, users[2].pk, "sign-out")


def test_a_link_to_a_row_that_is_gone_says_so_and_leads_to_its_list(users, support):
    submit = confirmation(support, USERS, users[0].pk, "ban")
    deletion.erase(users[0])
    for page in (support.get(f"{USERS}{users[0].pk}/change/"), submit()):
        assert page.status_code == 404
        assert f'href="{USERS}">Go to the list' in page.text


def test_a_game_that_started_meanwhile_is_not_cancelled(users, support):
    game = open_game(users[0], visibility="public")
    submit = confirmation(support, GAMES, game, "cancel")
    lobby.join(users[1], game)
    assert "Nothing was done" in words(submit())
    assert view(game)["status"] == "active"


def test_a_list_leaves_out_and_names_a_game_that_started_meanwhile(users, support):
    filled, idle = (open_game(users[0], visibility="public", name=name) for name in "AB")
    submit = list_confirmation(support, GAMES, "cancel", [filled, idle])
    lobby.join(users[1], filled)
    assert outcome(submit()) == [
        ("success", "Cancel the game: done for 1 of 2."),
        ("warning", "Left out A: It has changed since you were asked to confirm."),
    ]
    assert (view(filled)["status"], Game.objects.get(pk=idle).status) == ("active", "cancelled")


def test_a_list_does_nothing_to_a_row_that_it_said_it_would_leave_out(game, support):
    submit = list_confirmation(support, GAMES, "resume", [game])
    staff.pause(game)
    assert "Left out Sunday night: It has changed" in words(submit())
    assert view(game)["status"] == "paused"


def test_a_list_bans_two_at_one_table_but_nobody_who_sat_down_meanwhile(game, users, support):
    submit = list_confirmation(support, USERS, "ban", [user.pk for user in users])
    open_game(users[2])
    assert "Left out cat: It has changed" in words(submit())
    assert [User.objects.get(pk=user.pk).is_active for user in users] == [False, False, True]


def test_a_list_says_that_a_row_is_gone(users, support):
    submit = list_confirmation(support, USERS, "sign-out", [users[0].pk])
    deletion.erase(users[0])
    assert outcome(submit()) == [("warning", "Left out 1 that no longer exists.")]


def test_a_list_shows_each_game_with_its_warnings(users, support):
    own, waiting = start_game([users[0], support.user], name="A"), open_game(users[1], name="B")
    ticked = {"action": "pause", "_selected_action": [own, waiting], "index": 0}
    page = words(support.post(GAMES, ticked))
    assert "A Active, with ana, sam. You are seated in this game" in page
    assert "B Open, with ben. Will be left out: This game is not running." in page


def test_a_ban_resigns_no_game_that_it_did_not_warn_of(users, support):
    submit = confirmation(support, USERS, users[0].pk, "ban")
    start_game(users)
    assert "is in 1 unfinished game" in words(submit())
    assert User.objects.get(pk=users[0].pk).is_active


def test_a_paused_game_shows_who_is_awaited_and_can_be_extended(clock, game, users, support):
    move(game, users[0])
    staff.pause(game)
    assert "waiting for ben" in words(support.get(GAMES))

    page = act(support, GAMES, game, "extend", amount=1, unit="days")

    assert "with 3 days left to move. Only staff can resume it. It will then wait for ben." in page
    assert "ben@example.org awaited" in page
    staff.resume(game)
    assert time_left(game) == timedelta(days=3)


def test_a_given_seat_has_the_default_settings(game, users):
    seat_settings.change_settings(users[1], game, auto_row=True, ask_specials="never", muted=True)
    staff.give_seat(game, 2, users[2])
    seat = Seat.objects.get(number=2)
    assert (seat.auto_row, seat.ask_specials, seat.muted) == (False, "when_taking", False)


@pytest.mark.parametrize(
    ("blocker", "blocked", "holder"), [(0, 2, "ben"), (2, 0, "ben"), (1, 2, "cat")]
)
def test_a_block_with_a_remaining_player_stops_a_gift(
    game, users, trusted, blocker, blocked, holder
):
    Block.objects.create(blocker=users[blocker], blocked=users[blocked])
    page = act(trusted, GAMES, game, "give-seat", seat=2, account="cat")
    assert ("There is a block" in page, Seat.objects.get(number=2).name) == (
        holder == "ben",
        holder,
    )


@pytest.mark.parametrize(
    ("is_deleted", "to"), [(False, "cat"), (False, "ben"), (True, "cat@example.org.")]
)
def test_a_resigned_seat_can_be_given(game, users, trusted, is_deleted, to):
    resignation.resign(users[1], game)
    if is_deleted:
        deletion.erase(users[1])
    act(trusted, GAMES, game, "give-seat", seat=2, account=to)
    player = view(game)["players"][1]
    assert (player["name"], player["state"]) == (to[:3], "playing")


def test_a_former_player_finds_the_game_and_the_log_names_both(game, users, trusted):
    page = act(trusted, GAMES, game, "give-seat", seat=2, account="cat")
    Notice.objects.all().delete()

    assert "Gave seat 2 from ben to cat." in page
    assert found(trusted, GAMES, q="ben@example.org") == {game}
    for listing in (LOG, f"{LOG}?q=ben", "/admin/", f"{GAMES}{game}/change/"):
        assert "Gave seat 2 from ben to cat ." in words(trusted.get(listing))
    assert "ben joined." in page
    deletion.erase(users[1])
    assert f"from account {users[1].pk} to cat" in words(trusted.get(LOG))


def test_a_note_in_the_log_stays_text(game, users, support):
    act(support, GAMES, game, "pause", note=f"<b>account {users[0].pk}</b>")
    assert "Note: <b> ana </b>" in words(support.get(LOG))


def test_the_log_says_when_staff_act_on_their_own_game(users, support):
    game = start_game([users[0], support.user])
    assert "You are seated in this game" in words(support.get(f"{GAMES}{game}/pause/"))
    act(support, GAMES, game, "pause", note="Lunch")
    act(support, USERS, users[0].pk, "sign-out")
    act(support, USERS, users[1].pk, "sign-out")
    assert [entry[2] for entry in logged()] == [
        "Paused the game, while seated in this game. Note: Lunch",
        "Signed the account out everywhere, while seated in a game with this player.",
        "Signed the account out everywhere.",
    ]


def test_a_search_bears_the_punctuation_around_it(game, users, support):
    for term in ("ben@example.org.", "ben,", "(ben@example.org).", '"Ben" <ben@example.org>,'):
        assert found(support, GAMES, q=term) == {game}
        assert found(support, USERS, q=term) == {users[1].pk}
    for term in (f"{game}.", f"http://take6.test/games/{game},", "“Sunday night”?"):
        assert found(support, GAMES, q=term) == {game}


def test_the_turn_mail_is_sent_again(game, users, support):
    mail.outbox.clear()
    version = Game.objects.get().version

    page = act(support, GAMES, game, "turn-mail", seat=2)

    assert "Sent the turn mail of step 1 again to seat 2 (ben)." in page
    assert len(mails_to("ben@example.org")) == len(mail.outbox) == 1
    assert Notice.objects.latest("pk").params == {"step": 1, "at_once": True}
    assert Game.objects.get().version == version


def test_a_turn_mail_that_would_be_dropped_is_refused(game, users, support):
    seat_settings.change_settings(users[1], game, muted=True)
    page = act(support, GAMES, game, "turn-mail", seat=2)
    assert "Mail would not reach ben. They have muted this game." in page
    assert logged() == []


def test_a_banned_account_is_not_said_to_get_mail(users, support):
    assert "Mail banned A banned account gets no mail." in act(support, USERS, users[0].pk, "ban")


def test_the_digest_and_receipts_show(game, users, support):
    assert "Daily digest No Receipts Yes" in read(support, USERS, users[1].pk)
    digests.set_time(users[1].pk, time(0, 0), "UTC")
    preferences.set_receipts(users[1].pk, False)
    assert "Daily digest At 00:00 UTC Receipts No" in read(support, USERS, users[1].pk)
    assert "They get a daily digest at 00:00 (UTC)." in read(support, GAMES, game)
