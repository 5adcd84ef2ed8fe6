"""Whoever a change affects hears of it once, and what they hear is true."""

from datetime import time, timedelta

import pytest
from django.core import mail
from django.test import Client

from accounts.actions import bans
from accounts.models import User, new_key
from games import push
from games.actions import invitations, lobby, resignation, seat_settings, staff
from games.models import Game
from outbox import delivery, digests, preferences
from outbox.kinds import recipient_of
from outbox.models import Notice
from tests.games.helpers import (
    make_users,
    move,
    notices,
    open_game,
    pass_time,
    start_game,
    tasks_lost,
    view,
)
from tests.mail.incoming.replies import deliver, reply_to, say
from tests.mail.letters import last_to, move_links, sent_to
from tests.web.tab import Tab

DAY = timedelta(days=1)


def only_mail(user):
    (sent,) = sent_to(user)
    return sent.body


def pushed(compose, kind):
    notice = Notice.objects.filter(kind=kind).latest("pk")
    return compose(notice, recipient_of(notice)).text


def table_mail(user):
    """The first mail was written before the known cards were laid out."""
    say(user, "status")
    return last_to(user)


def link_to(sent, choice):
    return next(f"/m/{token}/{each}" for token, each in move_links(sent.body) if each == choice)


@pytest.fixture
def cat(db):
    return make_users(3)[2]


@pytest.fixture
def alone(db, clock):
    (ana,) = make_users(1)
    return start_game([ana], bots=["random"]), ana


@pytest.mark.parametrize("has_moved", [False, True])
def test_both_holders_of_a_given_seat_are_told_once(game, cat, has_moved):
    game_id, ana, ben = game
    if has_moved:
        move(game_id, ana, card=25)
    staff.give_seat(game_id, 1, cat)
    assert "An administrator has given your seat to someone else." in only_mail(ana)
    assert "An administrator gave you a seat" in only_mail(cat)
    assert "given your seat" in pushed(push.to_outsider, "seat_lost")
    assert sent_to(ben) == []


def test_a_seat_that_was_given_back_is_not_reported_lost(game, cat):
    game_id, ana, _ben = game
    with tasks_lost():
        staff.give_seat(game_id, 1, cat)
        staff.give_seat(game_id, 1, ana)
    delivery.deliver()
    assert "gave you a seat" in only_mail(ana)


def test_a_reply_and_a_link_for_a_lost_seat_say_so(announced, cat):
    game_id, ana, _ben = announced
    turn = table_mail(ana)
    staff.give_seat(game_id, 1, cat)
    mail.outbox.clear()
    deliver(reply_to(turn, "40", From="eve@example.net"))
    assert deliver(reply_to(turn, "40")) == "unknown_address"
    assert "given your seat to someone else" in only_mail(ana)
    assert "http://take6.test/lobby" in only_mail(ana)
    User.objects.filter(pk=ana.pk).update(language="es")
    assert "ha dado tu plaza a otra persona" in Tab().open(link_to(turn, "card-40")).text
    assert view(game_id, cat)["you"]["move"] is None


@pytest.mark.parametrize("answered", [0, 1], ids=["invitation", "welcome"])
@pytest.mark.parametrize("said", ["The host has removed you", "You have left this game"])
def test_a_reply_after_leaving_or_removal_says_which(db, answered, said):
    (ana,) = make_users(1)
    game_id = open_game(ana, 3)
    invitations.invite(ana, game_id, invitations.Invitee(email="zoe@example.net"))
    say("zoe@example.net", "join")
    zoe = User.objects.verified("zoe@example.net").get()
    if "host" in said:
        lobby.remove(ana, game_id, 2)
    else:
        lobby.leave(zoe, game_id)
    raw = reply_to(sent_to(zoe)[answered], "status")
    mail.outbox.clear()
    deliver(raw)
    assert said in only_mail(zoe)


def test_the_news_of_a_lost_seat_takes_a_reply_that_plays_nothing(announced, cat):
    game_id, ana, _ben = announced
    staff.give_seat(game_id, 1, cat)
    for _ in range(2):
        assert say(ana, "40") == "unknown_address"
        assert "Your reply changed nothing." in last_to(ana).body
    assert view(game_id, cat)["you"]["move"] is None


@pytest.mark.parametrize("is_given_back", [False, True])
def test_whoever_resigned_is_told_that_the_seat_is_given_away(announced, cat, is_given_back):
    game_id, ana, _ben = announced
    resignation.resign(ana, game_id)
    mail.outbox.clear()
    staff.give_seat(game_id, 1, ana if is_given_back else cat)
    assert ("You no longer have a seat" in only_mail(ana)) is not is_given_back


@pytest.fixture
def removed(db):
    """Ben has joined by mail, and Ana has removed him."""
    ana, ben = make_users(2)
    game_id = open_game(ana, 3)
    invitations.invite(ana, game_id, invitations.Invitee(email=ben.email))
    say(ben, "join")
    lobby.remove(ana, game_id, 2)
    return game_id, ana, ben


def test_whoever_is_invited_again_and_answers_the_removal_can_join(removed):
    game_id, ana, ben = removed
    removal = last_to(ben)
    invitations.invite(ana, game_id, invitations.Invitee(email=ben.email))
    deliver(reply_to(removal, "join"))
    assert "It answers an earlier mail" in last_to(ben).body
    assert "password" not in last_to(ben).body
    assert say(ben, "join") == "joined"


def test_the_news_of_a_removal_takes_a_reply(removed):
    _game_id, _ana, ben = removed
    assert say(ben, "join") == "unknown_address"
    assert "Your reply changed nothing." in last_to(ben).body
    assert "The host has removed you" in last_to(ben).body


@pytest.mark.parametrize("before", [["decline"], ["join", "decline"]])
def test_whoever_declines_and_thinks_again_is_told_that_they_have_no_seat(db, before):
    (ana,) = make_users(1)
    game_id = open_game(ana, 3)
    invitations.invite(ana, game_id, invitations.Invitee(email="zoe@example.net"))
    for text in [*before, "join"]:
        say("zoe@example.net", text)
    assert "Your reply changed nothing" in last_to("zoe@example.net").body
    assert len(view(game_id)["players"]) == 1


@pytest.mark.parametrize("is_paused", [False, True])
def test_an_extension_reaches_everyone_once(game, is_paused):
    game_id, ana, ben = game
    move(game_id, ana, card=25)
    if is_paused:
        staff.pause(game_id)
        mail.outbox.clear()
    staff.extend_deadline(game_id, DAY)
    said = "added time for when" if is_paused else "moved the deadline to Monday 29 March, 18:00"
    assert said in only_mail(ana)
    assert said in only_mail(ben)
    assert said in pushed(push.to_player, "clock_changed")


def test_a_pause_and_a_resumption_reach_everyone_once(game):
    game_id, ana, ben = game
    move(game_id, ana, card=25)
    for act, said in ((staff.pause, "No deadline runs"), (staff.resume, "resumed the game")):
        mail.outbox.clear()
        act(game_id)
        for user in (ana, ben):
            assert said in only_mail(user).partition("What happened")[0]


def test_a_pause_that_is_over_is_not_mailed(game):
    game_id, ana, _ben = game
    with tasks_lost():
        staff.pause(game_id)
        staff.resume(game_id)
    delivery.deliver()
    assert "Your turn" in only_mail(ana)


def test_a_digest_brings_an_extension_and_a_resumption_but_a_pause_comes_at_once(game, clock):
    game_id, ana, _ben = game
    digests.set_time(ana.pk, time(20), "UTC")
    staff.extend_deadline(game_id, DAY)
    staff.pause(game_id)
    staff.resume(game_id)
    assert "The game is paused" in only_mail(ana)
    clock.shift(timedelta(hours=3))
    digests.post_due()
    assert "moved the deadline" in last_to(ana).body
    assert "resumed the game" in last_to(ana).body


def test_news_keeps_quiet_hours_and_the_switch_for_turns(game):
    game_id, ana, ben = game
    preferences.set_quiet_hours(ana.pk, preferences.QuietHours(time(17), time(23)))
    preferences.switch(ben.pk, mail={"your_turn": False})
    staff.pause(game_id)
    assert mail.outbox == []
    assert Notice.objects.get(kind="clock_changed", user=ana).due_at.hour == 23


@pytest.mark.parametrize(("hours", "reminders"), [(1, 1), (11, 1), (12, 2), (48, 2)])
def test_only_a_large_extension_brings_another_reminder(game, clock, hours, reminders):
    game_id, ana, _ben = game
    move(game_id, ana, card=25)
    pass_time(clock, hours=40)
    staff.extend_deadline(game_id, timedelta(hours=hours))
    pass_time(clock, hours=hours + 7)
    assert (notices("reminder"), view(game_id)["step"]) == (["ben"] * reminders, 1)


def test_autopilot_by_staff_and_the_pause_that_follows_are_told_once(game):
    game_id, ana, ben = game
    move(game_id, ana, card=25)
    staff.start_autopilot(game_id, 1)
    assert "An administrator put you on autopilot" in only_mail(ana)
    assert "Autopilot now plays for you" in only_mail(ana)
    mail.outbox.clear()
    staff.start_autopilot(game_id, 2)
    assert "the game waits until a player comes back" in only_mail(ana)
    assert "the game pauses until a player comes back" in only_mail(ben)
    mail.outbox.clear()
    seat_settings.change_settings(ben, game_id, autopilot=False)
    assert "A player is back" in only_mail(ana)
    assert "Your turn" in only_mail(ben)


def test_against_bots_missed_deadlines_are_said_to_pause_the_game(alone, clock):
    game_id, ana = alone
    pass_time(clock, hours=49)
    assert any("the game will pause" in sent.body for sent in sent_to(ana))
    mail.outbox.clear()
    pass_time(clock, hours=49)
    assert view(game_id)["status"] == "paused"
    assert "the game pauses until a player comes back" in only_mail(ana)
    assert "plays for you" not in only_mail(ana)


def test_against_bots_resigning_is_said_to_cancel_the_game(alone):
    _game_id, ana = alone
    say(ana, "resign")
    assert "resigning cancels it" in last_to(ana).body
    say(ana, "yes")
    assert "The game is cancelled" in last_to(ana).body


def test_among_autopilots_resigning_is_said_to_pause_the_game(announced):
    game_id, ana, ben = announced
    seat_settings.change_settings(ben, game_id, autopilot=True)
    say(ana, "resign")
    assert "the game is paused until one of them" in last_to(ana).body
    say(ana, "yes")
    assert "the game is paused until one of them" in last_to(ana).body
    assert view(game_id)["status"] == "paused"


def test_a_new_host_is_told(db):
    ana, ben = make_users(2)
    game_id = open_game(ana, 3)
    lobby.join(ben, game_id, Game.objects.get().invite_code)
    lobby.leave(ana, game_id)
    assert "you are the host now" in only_mail(ben)


@pytest.mark.parametrize("said", ["was cancelled", "has started without you"])
def test_an_invited_account_hears_of_a_lapse_and_a_stranger_does_not(db, said):
    ana, ben = make_users(2)
    game_id = open_game(ana, 4, bots=["random"])
    invitations.invite(ana, game_id, invitations.Invitee(username="ben"))
    invitations.invite(ana, game_id, invitations.Invitee(email="zoe@example.net"))
    mail.outbox.clear()
    (lobby.leave if "cancelled" in said else lobby.start)(ana, game_id)
    assert said in only_mail(ben)
    assert sent_to("zoe@example.net") == []


@pytest.mark.parametrize("text", ["25", "I'll have the 25 please", "25 then 40", "3 row 2"])
def test_a_reply_sent_again_after_its_step_is_told_that_it_counted(announced, text):
    game_id, ana, ben = announced
    turn = last_to(ana)
    deliver(reply_to(turn, text))
    move(game_id, ben, card=15)
    assert deliver(reply_to(turn, text)) == "informed"
    assert "We already have that move" in last_to(ana).body
    assert deliver(reply_to(turn, "77")) == "late"


@pytest.mark.parametrize("text", ["2", "row 2", "cheapest"])
def test_so_is_a_row(announced, text):
    game_id, ana, ben = announced
    move(game_id, ana, card=3)
    move(game_id, ben, card=15)
    question = last_to(ana)
    assert [deliver(reply_to(question, text)) for _ in "12"] == ["played", "informed"]


def test_the_link_of_the_move_that_was_made_reports_no_failure(announced):
    game_id, ana, ben = announced
    link = link_to(table_mail(ana), "card-3")
    move(game_id, ben, card=15)
    assert [Client().post(link, {"take": "2"}).status_code for _ in "12"] == [200, 200]
    again = Tab().open(f"{link}.")
    assert "Card 3, row 2. It is your turn again." in again.text
    assert again.page.cards == [3]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda game_id, ana: staff.cancel(game_id), "The game was cancelled"),
        (lambda game_id, ana: staff.pause(game_id), "The game is paused"),
        (lambda game_id, ana: resignation.resign(ana, game_id), "You have resigned"),
    ],
)
def test_a_link_that_cannot_play_says_why(announced, change, said):
    game_id, ana, _ben = announced
    link = link_to(table_mail(ana), "card-25")
    change(game_id, ana)
    tab = Tab().open(link)
    assert said in tab.text
    assert tab.page.forms == []


def test_a_link_ends_a_pause_for_absence(alone):
    game_id, ana = alone
    token, choice = move_links(last_to(ana).body)[-1]
    seat_settings.change_settings(ana, game_id, autopilot=True)
    assert "Your move is made" in Tab().open(f"/m/{token}/{choice}").submit("").text
    assert view(game_id)["status"] == "active"


def test_a_banned_players_link_promises_no_answer(announced):
    _game_id, ana, _ben = announced
    link = link_to(table_mail(ana), "card-25")
    bans.ban(ana)
    assert "banned or deleted gets no answer" in Tab().open(link).text


def test_a_dead_or_mangled_link_offers_the_next_step_and_names_nobody(announced):
    game_id, ana, _ben = announced
    link = link_to(table_mail(ana), "card-25")
    User.objects.filter(pk=ana.pk).update(mail_key=new_key())
    for path in (link, link[:25], link.replace(game_id, "a" * 12)):
        tab = Tab().open(path)
        assert (tab.status, "reply “status”" in tab.text) == (404, True)
        assert "Sunday" not in tab.html
        assert f'href="/games/{path[4:16]}"' in tab.html


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda ana: None, "We will write to you"),
        (lambda ana: digests.set_time(ana.pk, time(20), "UTC"), "Your daily mail"),
        (lambda ana: preferences.switch(ana.pk, mail={"your_turn": False}), "turns is off"),
    ],
)
def test_we_promise_only_the_mail_that_will_come(announced, change, said):
    _game_id, ana, _ben = announced
    link = link_to(table_mail(ana), "card-25")
    change(ana)
    assert said in Tab().open(link).submit("").text
