"""Errors that no view answers."""

import pytest
from django.db import OperationalError
from django.test import Client

from core import middleware

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}


def failing_middleware(get_response):
    def middleware(request):
        raise OperationalError("connection refused") if "db" in request.GET else KeyError("hand")

    return middleware


@pytest.mark.parametrize(
    ("path", "headers", "content_type"),
    [
        ("/nowhere", BROWSER, "text/html; charset=utf-8"),
        ("/nowhere", {"Accept": "*/*"}, "application/problem+json"),
        ("/api/v1/nowhere", BROWSER, "application/problem+json"),
    ],
)
def test_only_a_browser_outside_the_api_gets_a_page(client, path, headers, content_type):
    response = client.get(path, headers=headers)
    assert (response.status_code, response["Content-Type"]) == (404, content_type)
    assert "There is nothing here." in response.text


@pytest.mark.parametrize("headers", [{}, BROWSER])
@pytest.mark.parametrize(("query", "status", "retry"), [("?db", 503, "5"), ("", 500, None)])
def test_what_is_raised_outside_a_view_is_answered_too(settings, headers, query, status, retry):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.failing_middleware"]
    response = Client(raise_request_exception=False).get(f"/healthz{query}", headers=headers)
    assert (response.status_code, response.get("Retry-After")) == (status, retry)
    assert "KeyError" not in response.text


def test_an_expired_form_says_what_to_do():
    response = Client(enforce_csrf_checks=True).post("/admin/login/", headers=BROWSER)
    assert response.status_code == 403
    assert "Reload the page" in response.text


@pytest.fixture
def get(settings, client):
    settings.TAKE6_RATE_LIMITS, settings.TAKE6_REQUESTS_PER_MINUTE = True, 2
    return lambda address, path="/nowhere": client.get(path, REMOTE_ADDR=address)


def test_a_flood_is_refused_until_its_minute_is_over(get, monkeypatch):
    monkeypatch.setattr(middleware.time, "monotonic", lambda: 1000)
    assert [get("192.0.2.7").status_code for _ in range(3)] == [404, 404, 429]
    assert get("192.0.2.7")["Retry-After"] == "60"
    assert get("192.0.2.7", "/healthz").status_code == 200
    assert get("192.0.2.8").status_code == 404
    monkeypatch.setattr(middleware.time, "monotonic", lambda: 1060)
    assert get("192.0.2.7").status_code == 404


def test_an_ipv6_network_is_one_client(get):
    assert [get(f"2001:db8::{n}").status_code for n in (1, 2, 3)] == [404, 404, 429]


def test_the_flood_limit_can_be_switched_off(get, settings):
    settings.TAKE6_RATE_LIMITS = False
    assert {get("192.0.2.7").status_code for _ in range(5)} == {404}


def test_a_full_flood_counter_lets_newcomers_pass(get, monkeypatch):
    monkeypatch.setattr(middleware, "MOST_CLIENTS_COUNTED", 1)
    get("192.0.2.7")
    assert {get("192.0.2.8").status_code for _ in range(5)} == {404}
