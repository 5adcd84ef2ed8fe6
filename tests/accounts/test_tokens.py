from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actions import tokens
from accounts.models import Token
from tests.accounts.helpers import JsonClient, api_for, is_signed_in, make_user, refusal, sign_in


def test_my_devices_are_listed_newest_first(clock, ana, api):
    api_for(make_user("bo"))
    clock.shift(1)
    sign_in("ana", device="Ana's phone")

    first = api.get("/api/v1/tokens?limit=1").json()
    rest = api.get("/api/v1/tokens", {"cursor": first["next_cursor"]}).json()

    listed = [(entry["device"], entry["current"]) for entry in first["results"] + rest["results"]]
    assert listed == [("Ana's phone", False), ("", True)]


def test_one_device_signs_another_out(ana, api):
    phone = api_for(ana)

    assert api.delete(f"/api/v1/tokens/{tokens.find(phone.token).pk}").status_code == 204
    assert refusal(phone.get("/api/v1/me")) == (401, "invalid_token")
    assert is_signed_in(api)


def test_a_device_signs_itself_out(ana, api):
    phone = api_for(ana)

    assert phone.delete("/api/v1/tokens/current").status_code == 204
    assert (is_signed_in(phone), is_signed_in(api)) == (False, True)


def test_the_token_of_another_account_is_not_there(api):
    bo = api_for(make_user("bo"))

    assert refusal(api.delete(f"/api/v1/tokens/{tokens.find(bo.token).pk}")) == (404, "not_found")
    assert is_signed_in(bo)


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("", "not_authenticated"),
        ("Basic YTpi", "not_authenticated"),
        ("Bearer é\0", "invalid_token"),
    ],
)
def test_a_request_without_a_good_token_is_told_so(db, header, code):
    response = api_for().get("/api/v1/tokens", HTTP_AUTHORIZATION=header)

    assert refusal(response) == (401, code)
    assert response["WWW-Authenticate"] == "Bearer"


def test_the_header_ignores_case_and_spaces(api):
    assert is_signed_in(JsonClient(HTTP_AUTHORIZATION=f"bearer  {api.token} "))


def test_a_token_costs_one_query_and_one_write_a_day(clock, api):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert tokens.find(api.token).user.username == "ana"
        return [query["sql"].split()[0] for query in captured]

    assert queries() == ["SELECT"]
    clock.shift(timedelta(days=1))
    assert queries() == ["SELECT", "UPDATE"]
    assert queries() == ["SELECT"]


def test_a_token_lives_while_it_is_used_and_is_pruned_when_it_is_not(clock, ana, api):
    forgotten = api_for(ana)
    for _visit in range(2):
        clock.shift(timedelta(days=179))
        assert is_signed_in(api)

    assert not is_signed_in(forgotten)
    assert len(api.get("/api/v1/tokens").json()["results"]) == 1
    tokens.prune()
    assert Token.objects.get() == tokens.find(api.token)


def test_one_device_too_many_ends_the_least_used(clock, ana, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 2)
    used, unused = api_for(ana), api_for(ana)
    clock.shift(timedelta(days=2))
    assert is_signed_in(used)

    new = api_for(ana)

    assert [is_signed_in(device) for device in (used, unused, new)] == [True, False, True]
