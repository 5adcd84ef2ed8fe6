"""The pages behind mailed links."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user

from accounts.actions.verification import resend_verification
from tests.accounts.helpers import (
    PASSWORD,
    api_for,
    browser_for,
    is_signed_in,
    mailed_key,
    mails_to,
    make_user,
    sign_in,
)

NEW_PASSWORD = "a quite different phrase"


@pytest.fixture
def bo(db):
    user = make_user("bo", verified=False)
    resend_verification(user)
    return user


def verification_link():
    return f"/verify-email/{mailed_key('bo@example.org')}"


def reset_link(client, address="ana@example.org"):
    client.post("/reset-password", {"email": address, "username": ""})
    return f"/reset-password/{mailed_key(address, 'reset-password')}"


def is_verified(user):
    user.refresh_from_db()
    return user.is_verified


def test_verifying_asks_for_a_sign_in_and_then_for_a_tap(bo, client):
    link = verification_link()
    sign_in_page = client.post(link).url
    assert "first sign in with your name" in client.get(sign_in_page).text
    asked = client.post(sign_in_page, {"login": "bo", "password": PASSWORD}, follow=True)
    assert "<strong>bo@example.org</strong>" in asked.text
    assert not is_verified(bo)
    assert client.post(link).url == "/"
    assert is_verified(bo)
    assert "is verified already" in client.get(link).text


def test_another_account_cannot_verify_and_is_led_to_the_right_one(ana, bo):
    browser, link = browser_for(ana), verification_link()
    refused = browser.post(link)
    assert refused.status_code == 403
    assert f'name="next" value="{link}"' in refused.text
    assert not is_verified(bo)


def test_an_old_link_offers_a_new_one(clock, bo):
    link, browser = verification_link(), browser_for(bo)
    clock.shift(timedelta(days=8))
    assert 'value="resend"' in browser.post(link).text
    assert not is_verified(bo)
    browser.post("/settings", {"do": "resend"})
    browser.post(verification_link())
    assert is_verified(bo)


def test_an_address_that_another_account_verified_meanwhile_is_refused(bo):
    make_user("quicker", email="bo@example.org")
    refused = browser_for(bo).post(verification_link())
    assert refused.status_code == 409
    assert "Another account has verified this address." in refused.text


def test_a_reset_signs_this_browser_in_and_all_else_out(ana, client):
    others, link = [api_for(ana), browser_for(ana)], reset_link(client)
    assert "<strong>ana</strong>" in client.get(link).text
    assert "too short" in client.post(link, {"password": "short"}).text
    assert all(map(is_signed_in, others))
    assert client.post(link, {"password": NEW_PASSWORD}).url == "/"
    assert get_user(client) == ana
    assert not any(map(is_signed_in, others))
    assert client.post(link, {"password": PASSWORD}).status_code == 400
    assert sign_in("ana", NEW_PASSWORD).status_code == 201


def test_a_player_by_mail_sets_a_first_password(db, client):
    make_user("inés", password=None, email="ines@example.org", language="es")
    link = reset_link(client, "ines@example.org")
    client.post(f"{link.replace('-password/', '-password/%20')}/", {"password": NEW_PASSWORD})
    assert "Tu contraseña se ha guardado" in client.get("/settings").text


def test_a_request_for_a_reset_tells_nothing_and_is_limited(ana, client, limited):
    for address in ("ana@example.org", "nobody@example.org"):
        answers = [client.post("/reset-password", {"email": address}) for _try in range(6)]
        assert {answer.url for answer in answers[:5]} == {"/reset-password?sent"}
        assert answers[5].status_code == 429
    assert not mails_to("nobody@example.org")


@pytest.mark.parametrize("page", ["verify-email", "reset-password"])
@pytest.mark.parametrize("key", ["cut", "%00", "a-b-" + "0" * 32, "x" * 600], ids=lambda k: k[:8])
def test_a_broken_link_says_so(ana, page, key):
    response = browser_for(ana).post(f"/{page}/{key}", {"password": NEW_PASSWORD})
    assert response.status_code in (400, 403)
    assert "This link" in response.text
