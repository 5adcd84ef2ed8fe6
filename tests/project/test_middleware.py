"""What the API gets of the middleware, and what it is spared."""

import pytest
from django.test import Client

from tests.accounts.helpers import api_for, make_user

HEADERS = {
    "Vary": "Accept-Language, origin",
    "Content-Language": "en",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


@pytest.mark.parametrize("has_session", [False, True])
def test_the_api_answers_alike_with_and_without_a_session(db, has_session):
    browser, token = Client(), api_for(make_user("ana")).token
    if has_session:
        browser.force_login(make_user("bo"))
    response = browser.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})
    assert response.json()["username"] == "ana"
    assert {name: response[name] for name in HEADERS} == HEADERS
    assert int(response["Content-Length"]) == len(response.content)
    assert not response.cookies
    assert hasattr(response.wsgi_request, "session") == has_session


def test_a_session_is_no_token(db, client):
    client.force_login(make_user("ana"))
    assert client.get("/api/v1/me").status_code == 401


def test_a_page_of_the_reference_is_treated_as_any_page(db, client):
    response = client.get("/api/problems/not_found", headers={"Accept": "text/html"})
    assert response.wsgi_request.user.is_anonymous


@pytest.mark.parametrize(
    ("cookie", "accepted", "language"),
    [
        ("", "", "en"),
        ("", "es-MX", "es"),
        ("", "fr, es;q=0.8, en;q=0.5", "es"),
        ("", "fr;;,", "en"),
        ("en", "es-MX", "en"),
        ("es", "", "es"),
        ("xx", "es", "es"),
    ],
)
def test_the_cookie_chooses_the_language_before_the_header(client, cookie, accepted, language):
    headers = {"Cookie": f"django_language={cookie}", "Accept-Language": accepted}
    response = client.get("/api/v1/nowhere", headers=headers)
    assert response["Content-Language"] == language
    assert ("There is nothing here." in response.text) == (language == "en")


def test_only_the_api_varies_by_origin(client):
    assert client.get("/healthz")["Vary"] == "Cookie, Accept-Language"
