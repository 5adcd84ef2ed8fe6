"""Two taps on one button act once, and end where one would have."""

import copy
import zlib
from datetime import timedelta
from unittest import mock

import pytest
import time_machine
from django.conf import settings
from django.contrib.auth.models import Group
from django.db import OperationalError
from django.utils import timezone

from accounts.models import User
from core.models import SentForm
from core.web import second_tap, sent_forms
from games.actions import creation, invitations, lobby
from games.models import Game, Invitation
from tests.accounts.helpers import PASSWORD, at_once, is_signed_in, mailed_key, mails_to, make_user
from tests.games.helpers import open_game, start_game, view
from tests.web.tab import Tab
from tests.web.test_mailed_links import mailed

NEW_PASSWORD = "a quite different phrase"
QUICK_GAME = "/games/new"


def twin(tab):
    """The same browser on the same page. What it is answered never reaches `tab`."""
    other = copy.copy(tab)
    other.client = Tab().client
    other.client.cookies = copy.deepcopy(tab.client.cookies)
    return other


def after_a_lost_answer(tab, form, fields):
    twin(tab).send(form, **fields)
    return tab.send(form, **fields)


def after_the_cookies_arrived(tab, form, fields):
    """The browser was following the redirect, and still showed the old page."""
    first = twin(tab).send(form, **fields)
    tab.client.cookies = first.client.cookies
    return tab.send(form, **fields)


def while_the_first_runs(tab, form, fields):
    first = twin(tab)
    return at_once(lambda: first.send(form, **fields), lambda: tab.send(form, **fields))[1]


@pytest.fixture(params=[after_a_lost_answer, after_the_cookies_arrived, while_the_first_runs])
def tap_twice(request):
    return lambda tab, form, /, **fields: request.param(tab, tab.form(form), fields)


@pytest.fixture
def ana(people):
    return people[0]


def test_saving_a_password_keeps_me_signed_in(ana, tap_twice):
    tab = Tab(ana).open("/settings")
    tap_twice(tab, "password", current_password=PASSWORD, new_password=NEW_PASSWORD)
    assert (tab.status, tab.path.partition("#")[0]) == (200, "/settings")
    assert tab.text.count("Your password was changed") == 1


def test_a_reset_signs_in(ana, tap_twice):
    tap_twice(Tab().open("/reset-password"), "", email=ana.email)
    assert len(mails_to(ana.email)) == 1
    tab = Tab().open(f"/reset-password/{mailed_key(ana.email, 'reset-password')}")
    assert "Your password is set" in tap_twice(tab, "", password=NEW_PASSWORD).text
    assert is_signed_in(tab.client)


def test_signing_up_out_and_in_and_deleting(db, tap_twice):
    tab = Tab().open("/sign-up")
    tap_twice(tab, "", username="dan", email="dan@example.org", password=PASSWORD)
    assert (tab.status, tab.path, is_signed_in(tab.client)) == (200, "/", True)
    tap_twice(tab.open("/settings"), "/sign-out")
    assert (tab.status, tab.path, is_signed_in(tab.client)) == (200, "/", False)
    tap_twice(tab.open("/sign-in?next=/lobby"), "", login="dan", password=PASSWORD)
    assert (tab.status, tab.path) == (200, "/lobby")
    tap_twice(tab.open("/delete-account"), "", password=PASSWORD, understood="on")
    assert (tab.path, "Your account is deleted." in tab.text) == ("/", True)


def test_joining_by_invitation_ends_signed_in_at_the_table(ana, tap_twice, settings):
    settings.TAKE6_MAIL_DELAY_SECONDS = 0
    game_id = open_game(ana, 3)
    invitations.invite(ana, game_id, invitations.Invitee(email="dan@example.org"))
    tab = tap_twice(Tab().open(mailed("dan@example.org", "invitations")[0]), "join")
    assert (tab.status, tab.path) == (200, f"/games/{game_id}")


@pytest.mark.parametrize("path", ["/", "/games/new"])
def test_one_game_is_made(ana, tap_twice, path):
    tab = tap_twice(Tab(ana).open(path), QUICK_GAME)
    assert tab.path == f"/games/{Game.objects.get().pk}"


def test_seating_happens_once_for_each_showing_of_the_page(ana, tap_twice):
    game_id = open_game(ana, 6)
    tab = Tab(ana).open(f"/games/{game_id}")
    for players in (2, 3):
        tap_twice(tab, "add_bot")
        assert len(view(game_id)["players"]) == players
    assert "The invitation is sent" in tap_twice(tab, "invite", who="ben").text
    assert Invitation.objects.count() == 1


def test_leaving_ends_at_home(people, tap_twice):
    game_id = open_game(people[0], 3)
    lobby.join(people[1], game_id, Game.objects.get().invite_code)
    tab = tap_twice(Tab(people[1]).open(f"/games/{game_id}"), "leave")
    assert (tab.status, tab.path) == (200, "/")


def test_one_rematch_is_made(ana, tap_twice):
    game_id = start_game([ana], bots=["easy"])
    Tab(ana).open(f"/games/{game_id}").submit("resign")
    tab = tap_twice(Tab(ana).open(f"/games/{game_id}"), "rematch")
    assert tab.path == f"/games/{Game.objects.exclude(pk=game_id).get().pk}"


def test_one_link_is_sent_again(db, tap_twice):
    tap_twice(Tab(make_user("dan", verified=False)).open("/settings"), "resend")
    assert len(mails_to("dan@example.org")) == 1


def test_one_export_is_made(ana, tap_twice):
    with mock.patch("accounts.web.settings.export", side_effect=[{"made": 1}, {"made": 2}]):
        response = tap_twice(Tab(ana).open("/settings"), "/settings/export").response
    assert response.json() == {"made": 1}
    assert response["Content-Disposition"].startswith("attachment")


def test_the_admin_signs_in_and_adds_one_group(db, tap_twice):
    make_user("boss", is_staff=True, is_superuser=True)
    tab = Tab().open("/admin/login/?next=/admin/")
    tap_twice(tab, tab.page.forms[-1].name, username="boss", password=PASSWORD)
    assert (tab.status, tab.path) == (200, "/admin/")
    with mock.patch("tests.web.tab.Page.handle_starttag"):
        token = tab.open("/admin/auth/group/add/").response.context["csrf_token"]
    fields = {"name": "helpers", "csrfmiddlewaretoken": str(token)}
    answers = [tab.client.post("/admin/auth/group/add/", fields) for _tap in range(2)]
    assert [answer.url for answer in answers] == ["/admin/auth/group/"] * 2
    assert Group.objects.filter(name="helpers").count() == 1


def test_changing_my_mind_twice_on_one_page_plays_the_last_card(people):
    game_id = start_game(people[:2])
    first, second, *_rest = view(game_id, people[0])["you"]["hand"]
    tab = Tab(people[0]).open(f"/games/{game_id}")
    form = tab.form("move")
    [field] = [name for name, offered in form.offers.items() if len(offered) == 10]
    for choice in (0, 1, 0):
        tab.send(form, **{field: form.offers[field][choice]})
        assert view(game_id, people[0])["you"]["move"]["card"] == (first, second)[choice]


def test_a_refused_form_can_be_sent_again(ana):
    tab = Tab(ana).open(f"/games/{open_game(ana, 3)}")
    form = tab.form("invite")
    assert tab.send(form, who="dan").status >= 400
    make_user("dan")
    assert "The invitation is sent" in tab.send(form, who="dan").text


def test_after_a_minute_the_form_acts_again_and_the_answer_is_pruned(ana):
    tab = Tab(ana).open("/")
    form = tab.form(QUICK_GAME)
    tab.send(form)
    sent_forms.prune()
    assert SentForm.objects.count() == 1
    with time_machine.travel(timezone.now() + timedelta(seconds=61)) as clock:
        tab.send(form)
        clock.shift(61)
        sent_forms.prune()
    assert (Game.objects.count(), SentForm.objects.count()) == (2, 0)


@pytest.mark.parametrize("lacks", [settings.SESSION_COOKIE_NAME, "the password"])
def test_the_new_session_goes_only_to_the_same_browser_and_content(ana, lacks):
    tab = Tab(ana).open("/settings")
    other, form = twin(tab), tab.form("password")
    fields = {"current_password": PASSWORD, "new_password": NEW_PASSWORD}
    tab.send(form, **fields)
    if not other.client.cookies.pop(lacks, None):
        fields["new_password"] = "another one altogether"
    assert other.send(form, **fields).path.startswith("/sign-in")
    assert not is_signed_in(other.client)


def test_another_browser_cannot_repeat_a_sign_in(ana):
    tab = Tab().open("/sign-in")
    form = tab.form("")
    tab.send(form, login="ana", password=PASSWORD)
    other = Tab().open("/sign-in").send(form, login="ana", password=PASSWORD)
    assert (other.status, is_signed_in(other.client)) == (403, False)


def test_nothing_is_stored_in_the_clear(ana):
    tab = Tab().open("/sign-in").submit("", login="ana", password=PASSWORD)
    row = SentForm.objects.get()
    stored = row.page + row.content + bytes(row.answer).decode()
    assert tab.client.session.session_key not in stored
    assert PASSWORD not in stored
    with pytest.raises(zlib.error):
        zlib.decompress(row.answer)


def test_after_a_crash_the_second_tap_acts(ana):
    tab = Tab(ana).open("/")
    with mock.patch.object(creation, "create_game", side_effect=KeyError), pytest.raises(KeyError):
        twin(tab).submit(QUICK_GAME)
    assert tab.submit(QUICK_GAME).path == f"/games/{Game.objects.get().pk}"


def test_a_request_that_died_holds_no_thread_and_is_taken_over(ana, monkeypatch):
    monkeypatch.setattr(second_tap, "WAIT_SECONDS", 0)
    tab = Tab(ana).open("/")
    fields = dict(tab.form(QUICK_GAME).values)
    dying = mock.patch.object(creation, "create_game", side_effect=SystemExit)
    with dying, pytest.raises(SystemExit):
        tab.client.post(QUICK_GAME, fields)
    waiting = tab.client.post(QUICK_GAME, fields)
    assert (waiting.status_code, waiting.url, Game.objects.count()) == (307, QUICK_GAME, 0)
    with time_machine.travel(timezone.now() + sent_forms.LONGEST_RUN):
        assert tab.client.post(QUICK_GAME, fields).url == f"/games/{Game.objects.get().pk}"


def test_an_answer_that_cannot_be_stored_still_goes_out(db):
    with mock.patch.object(sent_forms.Submission, "remember", side_effect=OperationalError):
        tab = Tab().open("/sign-up")
        tab.submit("", username="dan", email="dan@example.org", password=PASSWORD)
    assert (is_signed_in(tab.client), User.objects.get().username) == (True, "dan")


def test_a_mailed_card_that_ended_the_turn_is_still_made(ana, settings):
    """That page has no token to know it by. The move itself may be repeated."""
    settings.TAKE6_MAIL_DELAY_SECONDS = 0
    game_id = start_game([ana, User.objects.get(username="ben")])
    Tab().open(mailed("ben@example.org", "m")[-1]).submit("")
    tab = Tab().open(mailed(ana.email, "m")[-1])
    assert "Your move is made" in after_a_lost_answer(tab, tab.form(""), {}).text
    assert view(game_id)["step"] == 2
