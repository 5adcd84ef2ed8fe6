from datetime import timedelta

import pytest
from django.utils import timezone

from tests.accounts.helpers import refusal


def away(api, until):
    if isinstance(until, int):
        until = (timezone.now() + timedelta(days=until)).isoformat()
    return api.patch("/api/v1/me", {"away_until": until})


def state(response):
    return response.json()["away_until"], response.json()["vacation_days_left"]


def test_a_vacation_is_booked_against_the_allowance_once(clock, api):
    assert state(api.get("/api/v1/me")) == (None, 30)
    assert state(away(api, 10)) == ("2027-01-20T12:00:00Z", 20)
    clock.shift(timedelta(days=1))
    assert state(away(api, "2027-01-20T12:00:00Z")) == ("2027-01-20T12:00:00Z", 20)
    clock.shift(timedelta(days=9))
    assert state(api.get("/api/v1/me")) == (None, 20)


def test_returning_early_gives_the_rest_back(clock, api):
    away(api, 30)
    clock.shift(timedelta(days=4, hours=12))
    assert state(away(api, None)) == (None, 25.5)


def test_a_vacation_can_be_lengthened_and_shortened(clock, api):
    away(api, 10)
    clock.shift(timedelta(days=5))

    assert state(away(api, 25)) == ("2027-02-09T12:00:00Z", 0)
    assert state(away(api, 1)) == ("2027-01-16T12:00:00Z", 24)


def test_too_long_a_vacation_is_refused_with_the_latest_end(clock, api):
    away(api, 20)
    clock.shift(timedelta(days=15))

    refused = away(api, 16)

    assert refusal(refused) == (422, "vacation_too_long", "/away_until")
    assert "until 9 February, 12:00 at most" in refused.json()["detail"]
    assert state(api.get("/api/v1/me")) == ("2027-01-30T12:00:00Z", 10)


def test_days_come_back_a_year_after_they_were_taken_and_not_at_new_year(clock, api):
    away(api, 30)
    for days, left in [(170, 0), (170, 0), (20, 0), (15, 10), (20, 30)]:
        clock.shift(timedelta(days=days))
        assert state(api.get("/api/v1/me")) == (None, left)


@pytest.mark.parametrize(
    "typed",
    ["2027-01-15", "2027-01-15 00:00", " 2027-01-14t23:00:00.25z", "2027-01-14T18:00-05:00"],
)
def test_a_time_without_an_offset_is_in_my_time_zone(clock, api, typed):
    api.patch("/api/v1/me", {"time_zone": "Europe/Madrid"})
    assert away(api, typed).json()["away_until"] == "2027-01-14T23:00:00Z"


@pytest.mark.parametrize(
    "typed", [-1, "soon", "2027-02-30", "0001-01-01T00:00+14:00", "9999-12-31T23:59-14:00"]
)
def test_a_time_that_is_past_or_none_is_refused(clock, api, typed):
    assert refusal(away(api, typed)) == (400, "invalid", "/away_until")


def test_leaving_is_limited_but_coming_back_never_is(clock, api, limited):
    assert [away(api, days).status_code for days in range(1, 22)] == [200] * 20 + [429]
    assert state(away(api, None)) == (None, 30)


def book(api, **fields):
    return api.patch("/api/v1/me", fields)


def booking(response):
    return response.json()["away_from"], *state(response)


def test_a_booked_vacation_counts_from_its_start(clock, api):
    booked = book(api, away_from="2027-03-01", away_until="2027-03-11")
    assert booking(booked) == ("2027-03-01T00:00:00Z", "2027-03-11T00:00:00Z", 20)
    clock.move_to("2027-03-03T00:00:00Z")
    assert booking(api.get("/api/v1/me")) == (None, "2027-03-11T00:00:00Z", 20)
    assert booking(away(api, None)) == (None, None, 28)


def test_either_end_of_a_booking_can_change_and_cancelling_costs_nothing(clock, api):
    book(api, away_from="2027-03-01", away_until="2027-03-11")
    assert booking(away(api, "2027-03-06")) == ("2027-03-01T00:00:00Z", "2027-03-06T00:00:00Z", 25)
    moved = book(api, away_from="2027-03-04")
    assert booking(moved) == ("2027-03-04T00:00:00Z", "2027-03-06T00:00:00Z", 28)
    assert booking(book(api, clear=["away_until"])) == (None, None, 30)
    assert api.get("/api/v1/me/export").json()["vacations"] == []


@pytest.mark.parametrize("start", [None, "", "2027-01-10"])
def test_no_start_and_today_both_mean_now(clock, api, start):
    book(api, away_from="2027-01-15", away_until="2027-01-20T12:00")
    assert booking(book(api, away_from=start)) == (None, "2027-01-20T12:00:00Z", 20)


@pytest.mark.parametrize(
    ("start", "until", "pointer", "said"),
    [
        ("2027-03-01", {}, "/away_until", "Say when the vacation ends"),
        ("2027-03-01T18:00", {"away_until": "2027-02-01"}, "/away_until", "on 1 March, 18:00."),
        ("2027-03-01T18:00", {"away_until": "2027-04-09"}, "/away_until", "31 March, 19:00"),
        ("2026-01-15", {"away_until": "2027-01-20"}, "/away_from", "has passed"),
        ("2028-03-01", {"away_until": "2028-03-02"}, "/away_from", "a year ahead"),
    ],
)
def test_a_bad_booking_is_refused_on_my_own_clock(clock, api, start, until, pointer, said):
    book(api, time_zone="Europe/Madrid")
    refused = book(api, away_from=start, **until)
    assert refusal(refused)[2] == pointer
    assert said in refused.json()["detail"]
