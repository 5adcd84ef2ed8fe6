"""Whatever is sent for a field, the answer names that field and nothing changes."""

import json

import pytest

from accounts.models import Block, Token, User
from outbox.models import Notice
from tests.accounts.helpers import PASSWORD, refusal

ADDRESS = "new@example.org"
ROUTES = {
    "POST accounts": {"username": "bo", "email": ADDRESS, "password": PASSWORD}
    | {"language": "es", "time_zone": "UTC", "device": "phone"},
    "POST tokens": {"login": "ana", "password": PASSWORD, "device": "phone"},
    "POST email-verifications": {"key": "a"},
    "POST password-resets": {"email": "ana@example.org", "username": "ana"},
    "POST password-resets/confirmation": {"key": "a", "password": PASSWORD},
    "POST me/password": {"current_password": PASSWORD, "new_password": "another long phrase"},
    "POST me/email": {"email": ADDRESS, "password": PASSWORD},
    "POST me/deletion": {"password": PASSWORD},
    "POST me/blocks": {"username": "bo", "user_id": "abc"},
    "PATCH me": {"username": "bo", "language": "es", "time_zone": "UTC", "away_until": None}
    | {"mail_kinds": {}, "push_kinds": {}, "quiet_hours": None, "resume_mail": True},
}
JUNK = [4.5, 10**30, ["a"], {"a": {"b": 1}}, "a\0b", "a\ud800b", "a\r\nBcc: b@c.org", "a" * 50_000]


def stored():
    return [list(model.objects.values()) for model in (User, Token, Block, Notice)]


@pytest.mark.parametrize("route", ROUTES)
def test_junk_is_refused_by_name(api, route):
    method, path = route.split()
    before = stored()
    for field in ROUTES[route]:
        for junk in JUNK:
            body = json.dumps(ROUTES[route] | {field: junk})
            status, code, pointer = refusal(api.generic(method, f"/api/v1/{path}", body))
            assert (status, code, pointer.split("/")[1]) == (400, "invalid", field), repr(junk)[:30]
    assert stored() == before
