"""A form that was opened before a sign-in or a sign-out in another tab."""

import re

import pytest

from accounts.models import User
from community.clubs.actions import invitations as club_invitations
from community.clubs.models import Club, ClubInvitation
from games.actions import invitations
from games.actions.invitations import Invitee
from games.models import Game, Seat
from outbox import delivery
from tests.accounts.helpers import PASSWORD, mails_to, make_user
from tests.clubs.helpers import club_of
from tests.games.helpers import open_game, start_game
from tests.web.tab import Tab

HERE = "http://testserver"
NAME = 'Ana’s "<b>club</b>"'


def sign_in_again(tab, user):
    tab.open("/settings").submit("/sign-out")
    tab.open("/sign-in").submit("", login=user.username, password=PASSWORD)


def left_open(path, name, then, **headers):
    tab = Tab(make_user("ana"), **headers).open(path)
    form = tab.form(name)
    form.target = path
    sign_in_again(tab, then)
    return tab, form


@pytest.mark.parametrize(("language", "said"), [("en", "as ben"), ("es", "como ben")])
def test_it_is_kept_and_sent_again_as_the_account_that_it_names(db, language, said):
    ben = make_user("ben", language=language)
    tab, form = left_open("/clubs?a=1", "found", ben, Origin=HERE)
    tab.send(form, name=NAME)
    assert (tab.status, Club.objects.count()) == (403, 0)
    assert said in tab.text
    assert tab.form("found").target == "/clubs?a=1"
    tab.submit("found")
    assert list(Club.objects.values_list("name", "named_by")) == [(NAME, ben.pk)]


@pytest.mark.parametrize("origin", [None, "null", "http://other.test", f"{HERE}:81"])
def test_what_another_site_may_have_sent_is_not_offered_again(db, origin):
    tab, form = left_open("/clubs", "found", make_user("ben"))
    sent = dict(form.values) | {"name": "Planted"}
    answer = tab.client.post("/clubs", sent, headers={"Origin": origin} if origin else {})
    assert (answer.status_code, Club.objects.count()) == (403, 0)
    assert "Planted" not in answer.text
    assert "<form" not in answer.text


def test_a_password_is_never_written_into_the_page(db):
    ana, tab = make_user("ana"), Tab(Origin=HERE).open("/sign-in")
    form = tab.form("")
    tab.submit("", login="ana", password=PASSWORD)
    form.target = "/sign-in"
    tab.send(form, login=ana.username, password="another secret")
    assert "You are now signed in as ana." in tab.text
    assert (tab.page.forms, "another secret" in tab.html) == ([], False)
    assert "/sign-in" in tab.page.links


def test_one_that_follows_a_sign_out_is_said_to_be_undone(db):
    tab = Tab(make_user("ana")).open("/clubs")
    form = tab.form("found")
    form.target = "/clubs"
    tab.open("/settings").submit("/sign-out")
    assert "not done" not in tab.open("/clubs").text
    assert "You were signed out, so that was not done." in tab.send(form, name=NAME).text
    assert tab.submit("", login="ana", password=PASSWORD).path == "/clubs"
    assert not Club.objects.exists()


def sent_after_a_sign_out(user, path, name):
    tab = Tab(user).open(path)
    form = tab.form(name)
    form.target = path
    tab.open("/settings").submit("/sign-out")
    return tab.send(form)


def mailed_link(address):
    delivery.deliver()
    return re.search(r"http://take6\.test(\S*invitation\S+)", mails_to(address)[-1].body)[1]


@pytest.mark.parametrize("to_club", [False, True])
@pytest.mark.parametrize("address", ["new@example.org", "cat@example.org"])
def test_join_as_someone_who_has_signed_out_admits_nobody_else(people, address, to_club):
    host, ben = people[:2]
    if to_club:
        club, [organiser] = club_of(1)
        club_invitations.invite(organiser, club.pk, Invitee(email=address))
    else:
        invitations.invite(host, open_game(host, seats=3), Invitee(email=address))
    link, before = mailed_link(address), (User.objects.count(), Seat.objects.count())
    tab = sent_after_a_sign_out(ben, link, "join")
    assert "You were signed out, so that was not done." in tab.text
    assert (User.objects.count(), Seat.objects.count()) == before
    assert all(invitation.is_open for invitation in ClubInvitation.objects.all())
    assert "Join as ben" in tab.submit("", login="ben", password=PASSWORD).text


def test_the_invited_account_joins_even_after_a_sign_out(people):
    host, ben = people[:2]
    invitations.invite(host, open_game(host, seats=3), Invitee(email=ben.email))
    assert "You have a seat" in sent_after_a_sign_out(ben, mailed_link(ben.email), "join").text


def test_joining_by_the_invite_link_is_said_to_be_undone(people):
    code = Game.objects.get(pk=open_game(people[0], seats=3)).invite_code
    assert "that was not done" in sent_after_a_sign_out(people[1], f"/invites/{code}", "").text


def test_a_confirmation_in_the_admin_is_said_to_be_undone(people):
    User.objects.filter(pk=people[2].pk).update(is_staff=True, is_superuser=True)
    path = f"/admin/games/game/{start_game(people[:2])}/pause/"
    assert "that was not done" in sent_after_a_sign_out(people[2], path, "").text
    assert Game.objects.get().status == "active"
