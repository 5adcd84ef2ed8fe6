from dataclasses import replace
from datetime import timedelta
from functools import partial
from unittest import mock

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher, make_password
from django.test import RequestFactory
from django.utils import timezone

from accounts import limits
from accounts.actions import tokens
from accounts.actions.bans import ban
from accounts.actions.passwords import change_password
from accounts.models import User
from core import middleware
from core.models import RateCount
from core.problems import Problem
from tests.accounts.helpers import PASSWORD, JsonClient, at_once, make_user, refusal, sign_in


@pytest.mark.parametrize("login", ["ana", " ANA ", "Ana@Example.org "])
def test_a_name_or_a_verified_address_signs_in(ana, login):
    response = sign_in(login)

    assert response.status_code == 201
    assert JsonClient(response.json()["token"]).get("/api/v1/me").json()["id"] == ana.pk


def test_a_dead_token_does_not_get_in_the_way(ana):
    body = {"login": "ana", "password": PASSWORD}
    assert JsonClient("expired").post("/api/v1/tokens", body).status_code == 201


def test_a_password_keeps_its_spaces_but_not_how_its_accents_were_composed(db):
    make_user("ana", password="mañana será ")

    assert sign_in("ana", "man\u0303ana sera\u0301 ").status_code == 201
    assert sign_in("ana", "mañana será").status_code == 401


def test_every_failure_has_the_same_answer_and_costs_one_hash(ana, monkeypatch):
    make_user("bo", verified=False)
    make_user("cy", password=None)
    ban(make_user("di"))
    hashes, encode = [], MD5PasswordHasher.encode
    monkeypatch.setattr(MD5PasswordHasher, "encode", lambda *a: hashes.append(a) or encode(*a))
    logins = ["ana", "ana@example.org", "nobody", "no@example.org", "bo@example.org", "cy", "di"]

    answers = [sign_in(login, "not the password") for login in logins]

    assert refusal(answers[0]) == (401, "invalid_credentials")
    assert len({answer.content for answer in answers}) == 1
    assert len(hashes) == len(logins)


def test_an_unverified_address_is_no_login(db):
    make_user("bo", verified=False)
    assert sign_in("bo@example.org").status_code == 401


def test_a_password_that_changes_while_it_is_checked_gives_no_token(ana):
    checked = User.objects.get()
    change_password(ana, PASSWORD, "another long phrase")

    with pytest.raises(Problem, match="password is wrong"):
        tokens.issue(checked)


def test_upgrading_an_old_hash_never_undoes_a_new_password(ana):
    User.objects.update(password=make_password(PASSWORD, salt="short"))
    checked = User.objects.get()
    change_password(User.objects.get(), PASSWORD, "another long phrase")

    assert checked.check_password(PASSWORD)
    assert sign_in("ana").status_code == 401


def test_an_old_hash_is_upgraded_by_signing_in(ana):
    User.objects.update(password=make_password(PASSWORD, salt="short"))

    assert sign_in("ana").status_code == 201
    assert "$short$" not in User.objects.get().password


def test_a_guesser_is_stopped_while_the_owner_and_the_neighbours_go_on(
    clock, ana, limited, monkeypatch
):
    for name in ("FAILURES_PER_CLIENT", "FAILURES_PER_LOGIN"):
        monkeypatch.setattr(limits, name, replace(getattr(limits, name), most=12))
    make_user("bo")
    guesses = [sign_in(name, "a wrong guess").status_code for name in ["ana", "ANA"] * 7]

    assert guesses == [401] * 10 + [429] * 4
    assert sign_in("ana")["Retry-After"] == "900"
    assert sign_in("ana", client="198.51.100.7").status_code == 201
    assert sign_in("bo").status_code == 201
    clock.shift(timedelta(minutes=15))
    assert sign_in("ana").status_code == 201


def test_parallel_guesses_do_not_slip_past_the_limit(ana, limited):
    answers = at_once(*[partial(sign_in, "ana", "a wrong guess")] * 14)
    assert sorted(answer.status_code for answer in answers) == [401] * 10 + [429] * 4


def test_a_guess_that_read_the_clock_first_and_is_counted_second_still_counts(db, limited):
    limit, now = replace(limits.FAILURES_PER_LOGIN, most=2), timezone.now()
    insert = RateCount.objects.bulk_create

    def overtaken(*args, **options):
        insert(*args, **options)
        earlier = mock.patch.object(timezone, "now", return_value=now)
        with earlier, mock.patch.object(RateCount.objects, "bulk_create", insert):
            assert limit.allows("ana")

    with mock.patch.object(RateCount.objects, "bulk_create", overtaken):
        assert limit.allows("ana")
    assert not limit.allows("ana")


def test_signing_in_often_is_no_guessing(ana, limited):
    assert {sign_in("ana").status_code for _ in range(12)} == {201}


def test_guesses_from_many_clients_share_a_limit_that_ties_no_address_to_a_name(
    ana, limited, monkeypatch
):
    monkeypatch.setattr(limits, "FAILURES_PER_LOGIN", replace(limits.FAILURES_PER_LOGIN, most=3))
    guesses = [sign_in("ana", "a wrong guess", f"192.0.2.{n}").status_code for n in range(4)]

    assert guesses == [401, 401, 401, 429]
    assert sign_in("ana@example.org", "a wrong guess").status_code == 401


def test_one_client_cannot_try_a_password_on_every_account(db, limited, monkeypatch):
    monkeypatch.setattr(limits, "FAILURES_PER_CLIENT", replace(limits.FAILURES_PER_CLIENT, most=3))
    assert [sign_in(f"player{n}").status_code for n in range(4)] == [401, 401, 401, 429]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8:1:2::1", "2001:db8:1:2:ffff::9", True),
        ("2001:db8:1:2::1", "2001:db8:1:3::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_a_client_is_an_ipv4_address_or_an_ipv6_network(one, other, same):
    first, second = (
        middleware.client_of(RequestFactory().get("/", REMOTE_ADDR=a)) for a in (one, other)
    )
    assert (first == second) is same
