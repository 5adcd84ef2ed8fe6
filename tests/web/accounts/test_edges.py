"""Mail on request, dead links, repeats and refusals, each in its reader's language."""

from datetime import timedelta

import pytest
from django.core import mail
from django.utils import translation

from accounts import keys, limits
from accounts.actions.passwords import reset_password
from accounts.actions.sign_up import account_for_address, name_was_taken
from accounts.actions.verification import resend_verification
from accounts.zones import zone_choices, zone_label
from core.problems import Problem
from core.ratelimits import RateLimit
from outbox import preferences
from outbox.kinds import Recipient
from outbox.mail import addresses, unsubscribe
from outbox.models import Notice, Outage
from tests.accounts.helpers import PASSWORD, api_for, mailed_key, make_user, sign_up
from tests.games.helpers import open_game
from tests.web.tab import Tab

NEW = "a quite different phrase"


def test_invitations_do_not_use_up_the_mail_that_its_reader_asks_for(db, limited):
    while addresses.UNVERIFIED_CAP.allows("ana@example.org"):
        pass
    sign_up()
    assert [each.subject for each in mail.outbox] == ["Verify your address for Take 6"]


def test_an_address_that_refused_mail_gets_three_links_and_the_page_says_so(db, limited):
    addresses.refuse("bo@example.org")
    bo = make_user("bo", verified=False)
    for _request in range(5):
        resend_verification(bo)
    assert len(mail.outbox) == 3
    assert "three in 30 days" in Tab(bo).open("/settings").text


def test_a_reset_on_the_way_to_a_game_ends_there_in_any_browser(ana):
    game = f"/games/{open_game(ana)}"
    tab = Tab().open(f"/sign-in?next={game}")
    [forgot] = [link for link in tab.page.links if link.startswith("/reset-password")]
    tab.open(forgot).submit("", email=ana.email)

    other = Tab().open(f"/reset-password/{mailed_key(ana.email, 'reset-password')}")

    assert (other.submit("", password=NEW).path, other.status) == (game, 200)


def test_a_dead_reset_link_says_what_happened(clock, ana):
    replaced = keys.reset_key(ana)
    clock.shift(timedelta(seconds=1))
    used = keys.reset_key(ana)
    reset_password(used, NEW)
    assert "has been used" in Tab().open(f"/reset-password/{used}").text
    assert "account has changed" in Tab().open(f"/reset-password/{replaced}").text
    assert "is incomplete" in Tab().open(f"/reset-password/{used[:-3]}").text
    clock.shift(timedelta(hours=3))
    assert "is too old" in Tab().open(f"/reset-password/{replaced}").text


def test_an_old_link_to_a_verified_address_leads_to_the_games(clock, ana):
    link = f"/verify-email/{keys.verification_key(ana, ana.email)}"
    clock.shift(timedelta(days=8))
    assert "ana@example.org is verified already" in Tab(ana).open(link).text


def test_a_repeated_reset_succeeds_only_with_the_same_password(ana):
    body = {"key": keys.reset_key(ana), "password": NEW}
    bodies = [body, body, body | {"password": PASSWORD}]
    answers = [api_for().post("/api/v1/password-resets/confirmation", each) for each in bodies]
    assert [answer.status_code for answer in answers] == [201, 201, 400]


def test_a_repeated_password_change_succeeds_only_on_the_same_device(ana):
    api, body = api_for(ana), {"current_password": PASSWORD, "new_password": NEW}
    assert [api.post("/api/v1/me/password", body).status_code for _tap in range(2)] == [204, 204]
    assert api_for(ana).post("/api/v1/me/password", body).status_code == 403
    assert len(mail.outbox) == 1


def test_the_reset_and_unsubscribe_pages_speak_their_mails_language(db):
    ines = make_user("ines", language="es")
    stranger = Recipient(None, "new@example.org", "es", "UTC")
    for link in (f"/reset-password/{keys.reset_key(ines)}", unsubscribe.link(stranger)):
        assert '<html lang="es">' in Tab(**{"Accept-Language": "en"}).open(link).html


@pytest.mark.parametrize("door", ["link", "api"])
def test_turning_mail_on_again_restores_the_kinds_that_were_on(ana, door):
    preferences.switch(ana.pk, mail={"reminder": False})
    before, subscriber = preferences.of(ana.pk).kinds, unsubscribe.Subscriber(ana.pk, "")
    for _tap in range(2):
        subscriber.subscribe(False)
    for _tap in range(2):
        if door == "link":
            subscriber.subscribe(True)
        else:
            api_for(ana).patch("/api/v1/me", {"resume_mail": True})
    assert preferences.of(ana.pk).kinds == before


def test_mail_is_delayed_only_while_some_waits(ana):
    Outage.objects.create(channel="mail")
    assert addresses.mail_status(ana).code == "ok"
    Notice.objects.create(kind="password_changed", user=ana, attempts=1)
    assert addresses.mail_status(ana).code == "delayed"


@pytest.mark.parametrize(
    ("seconds", "wait"), [(5, "1 minute"), (700, "12 minutes"), (86_400, "24 hours")]
)
def test_a_limit_says_what_and_how_long(clock, db, limited, seconds, wait):
    limit = RateLimit("test", 1, timedelta(seconds=seconds), "Too much.")
    limit.spend("ana")
    with pytest.raises(Problem) as refused:
        limit.spend("ana")
    assert (refused.value.detail, refused.value.retry_after) == (
        f"Too much. Try again in {wait}.",
        seconds,
    )


def test_every_limit_of_an_account_has_its_words():
    silent = [k for k, v in vars(limits).items() if isinstance(v, RateLimit) and not v.refusal]
    assert silent == []


def test_a_password_like_the_name_is_refused_in_spanish(db):
    api = api_for()
    api.credentials(HTTP_ACCEPT_LANGUAGE="es")
    detail = sign_up("mariadelcarmen", api, password="mariadelcarmen").json()["errors"][0]["detail"]
    assert detail == "La contraseña se parece demasiado a tu nombre o a tu dirección."


@pytest.mark.parametrize(
    ("zone", "label"),
    [
        ("America/New_York", "América/Nueva York"),
        ("US/Eastern", "América/Nueva York"),
        ("Europe/London", "Europa/Londres"),
        ("Asia/Kolkata", "Asia/Calcuta"),
        ("UTC", "UTC"),
    ],
)
def test_zones_have_spanish_names(zone, label):
    with translation.override("es"):
        assert zone_label(zone) == label
        assert [name for name, shown in zone_choices(zone) if shown == label] == [zone]


def test_a_caller_sees_that_the_wished_name_was_taken(ana):
    wishes = ["Ana", " Eva ", ""]
    made = [account_for_address(f"n{n}@example.org", wish)[0] for n, wish in enumerate(wishes)]
    assert list(map(name_was_taken, made, wishes)) == [True, False, False]
