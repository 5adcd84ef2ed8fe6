import re
from html import unescape
from urllib.parse import urlencode

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.actions.bans import ban
from accounts.models import User
from tests.accounts.helpers import PASSWORD, browser_for, is_signed_in, mails_to, sign_in

NEWCOMER = {"username": "Bo", "email": "bo@example.org", "password": PASSWORD}
ANA = {"login": "ana", "password": PASSWORD}


def test_signing_up_signs_in_with_the_browsers_language_and_zone(db):
    browser = Client(headers={"Accept-Language": "es-MX"})
    typed = NEWCOMER | {"email": " Bo@Example.org ", "time_zone": "America/Mexico_City"}
    assert browser.post("/sign-up", typed).url == "/"
    bo = get_user(browser)
    assert (bo.email, bo.language, bo.time_zone) == ("bo@example.org", "es", "America/Mexico_City")
    assert len(mails_to("bo@example.org")) == 1
    assert browser.session.get_expiry_age() == 180 * 86_400


def test_a_zone_that_only_the_browser_knows_does_not_stop_a_sign_up(db, client):
    client.post("/sign-up", NEWCOMER | {"time_zone": "Etc/Unknown"})
    assert get_user(client).time_zone == "UTC"


def test_a_refused_sign_up_keeps_all_that_was_typed_but_the_password(ana, client):
    response = client.post("/sign-up", NEWCOMER | {"username": "ANA"})
    assert response.status_code == 409
    assert "This name is taken." in response.text
    assert 'value="bo@example.org"' in response.text
    assert PASSWORD not in response.text
    assert User.objects.count() == 1


def test_the_way_onward_survives_a_change_of_page_and_a_mistake(db, client):
    heading = "/join/abc?seat=2&x=%C3%B1"
    page = client.get("/sign-in", {"next": heading}).text
    sign_up = unescape(re.search(r'href="(/sign-up[^"]*)"', page)[1])
    page = client.post(sign_up, NEWCOMER | {"password": "short"}).text
    assert sign_up.replace("sign-up", "sign-in") in page
    assert client.post(sign_up, NEWCOMER).url == heading


@pytest.mark.parametrize(
    "elsewhere",
    [
        *("https://example.org/", "//example.org", "/\\example.org", "/\t/example.org"),
        *("///example.org", "javascript:alert(1)", "lobby", "//[", "/" + "ñ" * 1000),
    ],
    ids=lambda path: path[:20],
)
def test_the_way_onward_never_leaves_the_site(ana, client, elsewhere):
    assert client.post(f"/sign-in?{urlencode({'next': elsewhere})}", ANA).url == "/"
    assert client.get("/sign-up", {"next": elsewhere}).url == "/"
    assert client.post("/language", {"language": "en", "next": elsewhere}).url == "/"
    assert client.post("/sign-out", {"next": elsewhere}).url == "/"


def test_a_wrong_password_and_a_ban_keep_a_visitor_out(ana, client):
    assert client.post("/sign-in", ANA | {"password": "wrong"}).status_code == 400
    ban(ana)
    assert "This account is deactivated." in client.post("/sign-in", ANA).text
    assert not is_signed_in(client)


def test_the_page_and_the_api_share_one_limit_on_guesses(ana, client, limited):
    for _guess in range(5):
        sign_in("ana", "wrong", client="127.0.0.1")
        client.post("/sign-in", ANA | {"password": "wrong"})
    response = client.post("/sign-in", ANA)
    assert response.status_code == 429
    assert int(response["Retry-After"]) > 0
    assert not is_signed_in(client)


def test_only_a_post_signs_out(ana):
    browser = browser_for(ana)
    assert browser.get("/sign-out").status_code == 200
    assert is_signed_in(browser)
    browser.post("/sign-out")
    assert not is_signed_in(browser)


def test_a_visitor_chooses_a_language(db, client):
    assert client.post("/language", {"language": "es", "next": "/sign-up"}).url == "/sign-up"
    assert client.post("/language", {"language": "tlh"}).status_code == 400
    assert '<html lang="es">' in client.get("/sign-up").text


def test_pages_follow_the_account_and_the_api_follows_the_request(ana):
    browser_for(ana).post("/language", {"language": "es"})
    other_browser = browser_for(ana)
    assert other_browser.get("/sign-out")["Content-Language"] == "es"
    assert other_browser.get("/api/v1/me")["Content-Language"] == "en"
    other_browser.post("/sign-out")
    assert other_browser.get("/sign-in")["Content-Language"] == "es"
