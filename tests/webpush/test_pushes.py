"""What a browser is sent, and when that stops."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.actions import bans, deletion, passwords, tokens
from accounts.models import User
from outbox import delivery
from outbox.models import Notice, Outage
from outbox.webpush import protocol, subscriptions
from outbox.webpush.models import Subscription
from tests.accounts.helpers import PASSWORD, api_for, mailed_code, make_user
from tests.games.helpers import arrange, make_users, pass_time, start_game
from tests.services.listener import LOOPBACK
from tests.services.push_service import PushService
from tests.web.tab import Tab


@pytest.fixture
def service(db, settings):
    settings.TAKE6_WEBHOOK_NETWORKS = LOOPBACK
    with PushService() as running:
        yield running


@pytest.fixture
def users(db):
    return make_users(2)


def state(tab):
    return tab.client.get("/web-push").json()


def tell(tab, **fields):
    return tab.client.post("/web-push", fields, headers={"X-CSRFToken": state(tab)["csrf_token"]})


def turn_on(service, tab, browser=None):
    browser = browser or service.subscribe(state(tab)["server_key"])
    assert tell(tab, **browser.fields).json()["browser_key"] == browser.fields["p256dh"]
    return browser


def notices():
    return Notice.objects.filter(channel="webpush").order_by("pk")


def test_each_browser_gets_the_turn_with_its_game_and_the_badge(service, users):
    ana, ben = users
    User.objects.filter(pk=ana.pk).update(language="es")
    phone, laptop = turn_on(service, Tab(ana)), turn_on(service, Tab(ana))
    start_game(users)
    game = start_game(users, name="Año 🐮", step_seconds=3600)
    assert phone.pushes == laptop.pushes
    assert phone.pushes[1] == {
        "title": "Take 6: Año 🐮",
        "body": "Te toca: juega una carta",
        "url": f"/games/{game}",
        "tag": game,
        "lang": "es",
        "badge": 2,
    }
    assert 3500 < int(phone.requests[1].headers["TTL"]) <= 3600
    assert len({request.headers["Topic"] for request in service.requests}) == 4
    assert not notices().filter(user=ben).exists()


def test_a_move_made_for_a_player_names_no_card(service, users):
    browser = turn_on(service, Tab(users[0]))
    with time_machine.travel(timezone.now()) as clock:
        game = start_game(users, name="Sunday", step_seconds=3600)
        arrange(game, [[70], [71], [72], [73]], [range(80, 90), range(90, 100)])
        pass_time(clock, minutes=61)
        said = " ".join(push["title"] + push["body"] for push in browser.pushes)
    assert notices().filter(kind="moved_for_you", status="sent").exists()
    assert not re.search(r"[789]\d", said)


def test_the_switches_show_once_a_browser_is_on_and_are_obeyed(service, users):
    tab = Tab(users[0])
    assert "webpush_your_turn" not in tab.open("/settings").html
    browser = turn_on(service, tab)
    tab.open("/settings").submit("notices", webpush_your_turn=None)
    assert api_for(users[0]).get("/api/v1/me").json()["webpush_kinds"]["your_turn"] is False
    start_game(users)
    assert browser.pushes == []


ENDINGS = {
    "turned off": lambda tab, user: tell(tab, do="off"),
    "signed out": lambda tab, user: tab.open("/settings").submit("/sign-out"),
    "signed out everywhere": lambda tab, user: tokens.sign_out_everywhere(user),
    "new password": lambda tab, user: passwords.change_password(user, PASSWORD, "quite another 1"),
    "banned": lambda tab, user: (bans.ban(user), bans.unban(user)),
    "expired": lambda tab, user: Session.objects.update(expire_date=timezone.now()),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_pushes_end_with_the_sign_in(service, users, ending):
    tab = Tab(users[0])
    browser = turn_on(service, tab)
    subscriptions.prune()
    assert Subscription.objects.exists()
    ENDINGS[ending](tab, users[0])
    start_game(users)
    subscriptions.prune()
    assert (browser.pushes, Subscription.objects.count()) == ([], 0)
    assert state(tab)["browser_key"] is None


def test_the_browser_that_changes_the_password_keeps_its_pushes(service, users):
    tab = Tab(users[0])
    here, other = turn_on(service, tab), turn_on(service, Tab(users[0]))
    tab.open("/settings").submit("password", current_password=PASSWORD, new_password="a new one 12")
    tab.submit("revoke_others")
    start_game(users)
    assert (len(here.pushes), len(other.pushes)) == (1, 0)


@pytest.mark.parametrize("signs_in_over_it", [True, False])
def test_a_second_account_gets_nothing_of_the_first(service, users, signs_in_over_it):
    ana, ben = users
    tab = Tab().open("/sign-in")
    form = tab.form("")
    tab.send(form, login=ana.username, password=PASSWORD)
    browser = turn_on(service, tab)
    browser.answer(503)
    start_game([ana], bots=["random"])
    if signs_in_over_it:
        token = state(tab)["csrf_token"]
        tab.path = "/sign-in"
        tab.send(form, login=ben.username, password=PASSWORD, csrfmiddlewaretoken=token)
        assert not Subscription.objects.exists()
    else:
        tab = Tab(ben)
    turn_on(service, tab, browser).answer(201)
    notices().update(due_at=timezone.now())
    delivery.queue_due()
    start_game([ana], bots=["random"])
    own = start_game([ben], bots=["random"])
    assert [push["tag"] for push in browser.pushes[1:]] == [own]


@pytest.mark.parametrize("way", ["password", "code", "sign-up"])
def test_a_guest_keeps_pushes_on_becoming_an_account(service, users, way):
    ana = users[0]
    tab = Tab().open("/").submit("")
    browser = turn_on(service, tab)
    tab.open("/settings").submit("notices", webpush_reminder=None)
    assert ("mail_your_turn" in tab.html, tab.has_form("quiet_hours")) == (False, True)
    if way == "password":
        tab.open("/sign-in").submit("", login=ana.username, password=PASSWORD)
    elif way == "code":
        tab.open("/sign-in/code").submit("", email=ana.email)
        tab.submit("", code=mailed_code(ana.email))
    else:
        tab.open("/sign-up").submit("", username="sol", email="sol@example.org", password=PASSWORD)
        ana = User.objects.get(username="sol")
    subscriptions.prune()
    game = start_game([ana], bots=["random"])
    assert browser.pushes[-1]["tag"] == game


@pytest.mark.parametrize(
    ("answer", "status", "stays"),
    [
        (410, "failed", False),
        (403, "failed", True),
        ((307, {"Location": "/elsewhere"}), "failed", True),
        ((429, {"Retry-After": "600"}), "pending", True),
    ],
)
def test_a_refusal_touches_only_its_browser(service, users, answer, status, stays, caplog):
    bad, good = turn_on(service, Tab(users[0])), turn_on(service, Tab(users[0]))
    bad.answer(answer)
    start_game(users)
    notice = notices().exclude(status="sent").get()
    assert (notice.status, Subscription.objects.count()) == (status, 1 + stays)
    assert (len(good.pushes), len(service.requests), Outage.objects.count()) == (1, 2, 0)
    assert bad.path not in caplog.text + notice.last_error
    if status == "pending":
        assert notice.due_at > timezone.now() + timedelta(minutes=9)
        notices().update(due_at=timezone.now(), created_at=timezone.now() - timedelta(hours=25))
        delivery.queue_due()
        assert notices().get(pk=notice.pk).status == "failed"


def test_bad_subscriptions_are_refused_and_the_rule_holds_at_sending(service, users, settings):
    tab = Tab(users[0])
    browser = turn_on(service, tab)
    for bad, word in [
        ({"endpoint": "https://push.invalid/x"}, "unknown"),
        ({"endpoint": "nonsense"}, "whole address"),
        ({"p256dh": "B" + "A" * 86}, "key"),
        ({"auth": "ñ"}, "key"),
        ({"auth": "AAAA"}, "key"),
    ]:
        refused = tell(tab, **browser.fields | bad)
        assert (refused.status_code, word in refused.json()["detail"]) == (400, True), bad
    assert "signed out" in tell(Tab(), **browser.fields).json()["detail"]
    assert tab.client.post("/web-push", {"do": "off"}).status_code == 403
    settings.TAKE6_WEBHOOK_NETWORKS = []
    start_game(users)
    assert (service.requests, "https" in notices().get().last_error) == ([], True)


def test_the_oldest_browser_makes_room(service, users, monkeypatch):
    monkeypatch.setattr(subscriptions, "MOST_BROWSERS", 2)
    browsers = [turn_on(service, Tab(users[0])) for _ in range(3)]
    start_game(users)
    assert [len(browser.pushes) for browser in browsers] == [0, 1, 1]


def test_export_and_admin_show_no_secret_and_erasure_leaves_nothing(service, users):
    ana = users[0]
    browser = turn_on(service, Tab(ana))
    start_game(users)
    export = api_for(ana).get("/api/v1/me/export")
    assert [each["host"] for each in export.json()["browsers"]] == ["127.0.0.1"]
    staff, listing = Tab(make_user("root", is_staff=True, is_superuser=True)), "/admin/webpush"
    shown = staff.open(f"{listing}/subscription/?q={ana.username}").html
    [link] = [link for link in staff.page.links if Subscription.objects.get().pk in link]
    shown += staff.open(link).html + export.content.decode()
    assert "your turn" in staff.text.lower()
    assert not any(secret in shown for secret in browser.fields.values())
    deletion.erase(ana)
    assert not Subscription.objects.exists()


def test_the_key_follows_from_the_secret_key_alone(settings):
    keys = []
    for settings.SECRET_KEY in ("one", "two", "one"):
        keys.append(protocol.public_key())
    assert keys[0] == keys[2] != keys[1]


def test_what_a_browser_keeps_is_the_same_for_everyone(users):
    for path in ("/offline", "/service-worker.js", "/manifest.webmanifest"):
        signed_in, visitor = (Tab(who).open(f"{path}?language=es") for who in (users[0], None))
        assert (signed_in.status, signed_in.html) == (200, visitor.html)
        is_translated = visitor.html != Tab().open(f"{path}?language=nonsense").html
        assert is_translated == (path != "/service-worker.js")
