import pytest
from django.test import Client

from accounts.actions.settings import update_profile
from outbox import kinds
from outbox.mail import addresses, unsubscribe
from tests.games.helpers import make_users, move, start_game
from tests.mail.letters import last_to, move_links, sent_to
from tests.web.tab import Tab


def link_of(user):
    return unsubscribe.link(kinds.Recipient(user, user.email, "en", "UTC"))


def by_link(user, wanted):
    return Client().post(link_of(user), {"undo": ""} if wanted else {})


def by_switch(user, wanted):
    update_profile(user, {"mail_kinds": {"your_turn": wanted}})


def after_a_bounce(user, wanted):
    if wanted:
        update_profile(user, {"resume_mail": True})
    else:
        addresses.suspend(user.email, "bounced")


@pytest.mark.parametrize("turn_mail", [by_link, by_switch, after_a_bounce])
def test_the_missed_turn_mail_comes_once_and_only_where_a_move_is_awaited(db, clock, turn_mail):
    ana, ben = make_users(2)
    turn_mail(ana, False)
    start_game([ana, ben], name="Waiting")
    moved = start_game([ana, ben], name="Moved")
    move(moved, ana)
    assert sent_to(ana) == []
    turn_mail(ana, True)
    turn_mail(ana, True)
    assert [sent.subject for sent in sent_to(ana)] == ["Take 6: Waiting"]
    assert move_links(last_to(ana).body)


def test_the_page_does_not_go_on_to_say_that_we_will_no_longer_write(db):
    (ana,) = make_users(1)
    by_link(ana, False)
    page = by_link(ana, True).content.decode()
    assert "Mail is on again." in page
    assert "no longer write" not in page


@pytest.mark.parametrize("reason", ["bounced", "complained"])
def test_home_says_that_mail_has_stopped_until_it_is_on_again(game, reason):
    _game_id, ana, ben = game
    addresses.suspend(ana.email, reason)
    assert "so we stopped. You can turn mail on." in Tab(ana).open("/").text
    assert "so we stopped" not in Tab(ben).open("/").text
    update_profile(ana, {"resume_mail": True})
    assert "so we stopped" not in Tab(ana).open("/").text
