import pytest
from django.contrib.auth import get_user

from accounts.actions import tokens
from accounts.models import User
from accounts.profile import profile
from accounts.web.changes import CHANGES
from outbox.mail import addresses
from tests.accounts.helpers import (
    PASSWORD,
    api_for,
    browser_for,
    is_signed_in,
    mailed_key,
    make_user,
    sign_in,
)


@pytest.fixture
def browser(ana):
    return browser_for(ana)


def submit(browser, do, **fields):
    return browser.post("/settings", {"do": do, **fields}, follow=True)


def stored(user):
    return profile(User.objects.get(pk=user.pk))


@pytest.mark.parametrize("path", ["/settings", "/settings/export"])
def test_settings_need_a_sign_in(db, client, path):
    assert client.post(path, {"do": "profile"}).url == f"/sign-in?next={path}&undone=true"


def test_a_saved_profile_shows_in_its_new_language(ana, browser):
    page = submit(browser, "profile", username=" Ana M ", language="es", time_zone="Europe/Madrid")
    assert "Tu perfil se ha guardado." in page.text
    assert '<option value="Europe/Madrid" selected>' in page.text
    assert stored(ana)["username"] == "Ana M"


def test_a_refused_profile_changes_nothing_and_keeps_what_was_typed(ana, browser):
    make_user("bo")
    before = stored(ana)
    page = submit(browser, "profile", username="Bo", language="es", time_zone="Asia/Tokyo")
    assert page.status_code == 409
    assert '<option value="Asia/Tokyo" selected>' in page.text
    assert page.text.count('value="Bo"') == 1
    assert stored(ana) == before


def test_a_new_address_takes_the_password_and_a_verification(ana, browser):
    assert submit(browser, "address", email="new@example.org", password="no").status_code == 403
    page = submit(browser, "address", email="new@example.org", password=PASSWORD)
    assert "<strong>new@example.org</strong> takes over" in page.text
    assert stored(ana)["email"] == "ana@example.org"
    browser.post(f"/verify-email/{mailed_key('new@example.org')}")
    assert stored(ana)["email"] == "new@example.org"


def test_mail_that_bounced_is_turned_on_again(ana, browser):
    assert 'value="resume_mail"' not in browser.get("/settings").text
    addresses.suspend(ana.email, "bounced")
    assert 'value="resume_mail"' in browser.get("/settings").text
    submit(browser, "resume_mail")
    assert stored(ana)["mail_status"] == "ok"


def test_only_the_channels_that_were_shown_are_switched(ana, browser, settings):
    assert "push_reminder" not in submit(browser, "notices", channel="mail", mail_reminder="").text
    assert [kind for kind, on in stored(ana)["mail_kinds"].items() if on] == ["reminder"]
    assert all(stored(ana)["push_kinds"].values())
    settings.TAKE6_FCM_CREDENTIALS = "credentials.json"
    page = submit(browser, "notices", channel=["mail", "push"], push_reminder="on")
    assert 'name="push_reminder" checked' in page.text
    assert [kind for kind, on in stored(ana)["push_kinds"].items() if on] == ["reminder"]


def test_quiet_hours_are_set_and_turned_off(ana, browser):
    assert 'value="22:30"' in submit(browser, "quiet_hours", start="22:30", end="8:00").text
    assert submit(browser, "quiet_hours", start="23:00", end="").status_code == 400
    assert stored(ana)["quiet_hours"] == {"start": "22:30", "end": "08:00"}
    submit(browser, "quiet_hours", start="22:30", end="08:00", off="")
    assert stored(ana)["quiet_hours"] is None


def test_a_vacation_goes_by_the_accounts_calendar(clock, ana, browser):
    page = submit(browser, "profile", time_zone="Pacific/Auckland")
    assert 'min="2027-01-12"' in page.text
    assert submit(browser, "vacation", away_until="2027-02-11").status_code == 422
    page = submit(browser, "vacation", away_until="2027-02-10")
    assert "You are away until Wednesday 10 February, 00:00." in page.text
    assert 'max="2027-02-10"' in page.text
    assert stored(ana)["away_until"] == "2027-02-09T11:00:00Z"
    assert "You have 30 days left." in submit(browser, "vacation").text


def test_a_vacation_is_booked_and_cancelled(clock, ana, browser):
    page = submit(browser, "vacation", away_from="2027-03-01", away_until="2027-03-08")
    assert "away from Monday 1 March, 00:00 until Monday 8 March, 00:00." in page.text
    assert 'value="2027-03-01"' in page.text
    assert "Your vacation is cancelled." in submit(browser, "vacation").text
    assert (stored(ana)["away_from"], stored(ana)["vacation_days_left"]) == (None, 30)


def test_the_digest_and_receipts_are_switched(ana, browser):
    submit(browser, "digest", digest_at="18:00")
    submit(browser, "receipts")
    assert (stored(ana)["digest_at"], stored(ana)["receipts"]) == ("18:00", False)
    submit(browser, "digest", digest_at="18:00", off="true")
    submit(browser, "receipts", receipts="on")
    assert (stored(ana)["digest_at"], stored(ana)["receipts"]) == (None, True)


@pytest.mark.parametrize("do", ["password", "revoke_others"])
def test_ending_the_other_sign_ins_keeps_this_one(ana, browser, do):
    others = [api_for(ana), browser_for(ana)]
    submit(browser, do, current_password=PASSWORD, new_password="a quite different phrase")
    assert is_signed_in(browser)
    assert not any(map(is_signed_in, others))
    assert sign_in("ana").status_code == (401 if do == "password" else 201)


def test_a_device_is_signed_out_only_by_its_owner(ana, browser):
    tokens.issue(ana, "<script>phone")
    assert "&lt;script&gt;phone" in browser.get("/settings").text
    phone = ana.tokens.get().pk
    assert submit(browser_for(make_user("bo")), "revoke", id=phone).status_code == 404
    assert "No app is signed in" in submit(browser, "revoke", id=phone).text


def test_a_player_is_blocked_and_unblocked(ana, browser):
    bo = make_user("bo")
    assert "There is no such account." in submit(browser, "block", username="<b>").text
    assert f'value="{bo.pk}"' in submit(browser, "block", username=" BO ").text
    submit(browser, "unblock", id=bo.pk)
    assert not ana.blocks.exists()


def test_the_record_and_the_export_hold_my_games(ana, browser):
    api = api_for(ana)
    api.post("/api/v1/games", {"seats": 2, "bots": ["normal"]})
    assert "In play: 1. Resigned: 0." in browser.get("/settings").text
    download = browser.post("/settings/export")
    assert download["Content-Disposition"].startswith("attachment")
    assert download.json()["games"] == api.get("/api/v1/me/export").json()["games"] != []


@pytest.mark.parametrize("junk", ["\0", "9" * 600, '"><b>'], ids=["nul", "long", "markup"])
def test_junk_in_any_form_changes_nothing_and_stays_text(ana, browser, junk):
    names = "username language time_zone email password channel start end id"
    names += " away_from away_until digest_at"
    fields = dict.fromkeys([*names.split(), "current_password", "new_password"], junk)
    before = stored(ana)
    without_text = {"resend", "send_code", "resume_mail", "revoke_others", "unblock", "receipts"}
    for do in {junk, *CHANGES} - without_text:
        page = submit(browser, do, **fields)
        assert 400 <= page.status_code < 500, do
        assert '"><b>' not in page.text
    assert stored(ana) == before


def test_the_deletion_page_explains_itself_to_a_visitor(db, client):
    page = client.get("/delete-account").text
    assert "What is erased" in page
    assert "/sign-in?next=/delete-account" in page
    assert client.post("/delete-account").url == "/sign-in?next=/delete-account&undone=true"


@pytest.mark.parametrize("password", [PASSWORD, None])
def test_deletion_takes_a_tick_and_the_password_if_there_is_one(db, password):
    browser = browser_for(make_user("bo", password=password))
    assert browser.post("/delete-account", {"password": PASSWORD}).status_code == 400
    if password:
        wrong = {"password": "wrong", "understood": "on"}
        assert browser.post("/delete-account", wrong).status_code == 403
    assert get_user(browser).username == "bo"
    browser.post("/delete-account", {"password": password or "", "understood": "on"})
    assert not User.objects.named("bo").exists()
    assert "Your account is deleted." in browser.get("/sign-in").text
