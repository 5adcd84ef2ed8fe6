import pytest

from core.times import rfc3339
from outbox import preferences
from tests.accounts.helpers import refusal


def change(api, **fields):
    return api.patch("/api/v1/me", fields)


def next_digest(api):
    return rfc3339(preferences.of(api.get("/api/v1/me").json()["id"]).next_digest)


@pytest.mark.parametrize(
    ("typed", "stored"), [(" 8:05 ", "08:05"), ("18:00:00", "18:00"), ("0:00", "00:00")]
)
def test_the_digest_and_receipts_are_in_the_profile_and_export(api, typed, stored):
    change(api, digest_at=typed, receipts="false")
    exported = api.get("/api/v1/me/export").json()["profile"]
    assert (exported["digest_at"], exported["receipts"]) == (stored, False)


def test_the_digest_follows_the_time_zone(clock, api):
    change(api, digest_at="18:00")
    assert next_digest(api) == "2027-01-10T18:00:00Z"
    change(api, time_zone="Europe/Madrid")
    assert next_digest(api) == "2027-01-10T17:00:00Z"


def test_another_change_does_not_skip_a_digest_that_is_due(clock, api):
    change(api, digest_at="18:00")
    clock.move_to("2027-01-10T18:00:01Z")
    change(api, digest_at="18:00", time_zone="UTC", language="en")
    assert next_digest(api) == "2027-01-10T18:00:00Z"


@pytest.mark.parametrize(
    "body",
    [
        {"digest_at": None, "quiet_hours": None},
        {"digest_at": "", "clear": ["quiet_hours"]},
        {"clear": "Digest_At, quiet_hours"},
    ],
)
def test_settings_can_be_emptied_with_or_without_null(api, body):
    change(api, digest_at="18:00", quiet_hours={"start": "22:00", "end": "8:00"})
    me = change(api, **body).json()
    assert (me["digest_at"], me["quiet_hours"], next_digest(api)) == (None, None, None)


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"digest_at": "25:00"}, "/digest_at"),
        ({"digest_at": 18}, "/digest_at"),
        ({"clear": ["username"]}, "/clear/0"),
        ({"clear": ["digest_at"], "digest_at": "18:00"}, "/clear"),
    ],
)
def test_a_bad_setting_is_named(api, body, pointer):
    assert refusal(change(api, **body)) == (400, "invalid", pointer)
