from functools import partial

import pytest
from django.core import mail

from accounts import limits
from accounts.models import Token, User
from outbox.models import Notice
from tests.accounts.helpers import (
    PASSWORD,
    JsonClient,
    api_for,
    at_once,
    mailed_key,
    make_user,
    refusal,
    sign_up,
)


def test_a_new_account_is_signed_in_at_once(db):
    response = sign_up(" Ana ", email=" Ana@Example.ORG", time_zone="europe/madrid", language="ES")

    assert response.status_code == 201
    me = JsonClient(response.json()["token"]).get("/api/v1/me").json()
    assert (me["username"], me["email"]) == ("Ana", "ana@example.org")
    assert (me["language"], me["time_zone"]) == ("es", "Europe/Madrid")
    assert (me["email_verified"], me["mail_status"]) == (False, "unverified")
    assert me["id"] == response.json()["user"]["id"]


def test_the_language_is_that_of_the_request_unless_one_is_named(db):
    spanish = JsonClient(HTTP_ACCEPT_LANGUAGE="es-MX,es;q=0.9")
    assert sign_up("ana", spanish).json()["user"]["language"] == "es"
    assert sign_up("bo", spanish, language="en_GB").json()["user"]["language"] == "en"


def test_no_secret_is_stored(db):
    token = sign_up().json()["token"]

    stored = str([list(model.objects.values()) for model in (User, Token, Notice)])
    for secret in (token, PASSWORD, mailed_key("ana@example.org")):
        assert secret not in stored


def test_the_mail_carries_nothing_that_the_sender_chose(db):
    sign_up("Cheap pills.example", device="Cheap phones")

    (message,) = mail.outbox
    assert "cheap" not in (message.subject + message.body + message.alternatives[0][0]).lower()


def test_a_registered_address_is_answered_like_any_other(db):
    make_user("ana")
    known, unknown = sign_up("bo").json(), sign_up("cy", email="cy@example.org").json()

    differing = {name for name, value in known["user"].items() if unknown["user"][name] != value}
    assert differing <= {"id", "username", "email", "joined_at"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("ana", "ANA"),
        ("ana", "ａｎａ"),
        ("ana", "\u0430n\u0430"),
        ("Bob", "\u0412ob"),
        ("José", "JOSE\u0301"),
        ("Straße", "STRASSE"),
        ("Ana B", "ana \u00a0b"),
        ("O'Neil", "O’Neil"),
        ("ana", "a\u200bna"),
    ],
)
def test_a_name_that_looks_like_a_taken_one_is_taken(db, first, second):
    assert sign_up(first).status_code == 201
    assert refusal(sign_up(second)) == (409, "username_taken", "/username")


@pytest.mark.parametrize("name", ["李", "Abuela María", "Наташа", "हिन्दी", "x_1.a-b", "ß" * 40])
def test_names_may_be_in_any_script(db, name):
    assert sign_up(name).json()["user"]["username"] == name


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("username", name) for name in ("a@b", "a＠b", "<b>", "...", "a" * 41, "\u3164")),
        *(("username", name) for name in ("a\u200db", "a\ufe0f", "a" + "\u0332" * 9, "\ufdfa" * 3)),
        *(("email", address) for address in ("ana", "a@b@example.org", '"a@b"@example.org')),
        *(("email", address) for address in ("a@[192.0.2.1]", "=?utf-8?q?a?=@example.org")),
        *(("email", address) for address in ("a" * 65 + "@example.org", "a@example.org,b@c.org")),
        *(("password", weak) for weak in ("short", "password1", "93857203475", "ana@example.org")),
        ("language", "xx"),
        ("time_zone", "../../etc/passwd"),
        ("time_zone", "Europe"),
        ("passwd", PASSWORD),
    ],
)
def test_a_bad_value_is_refused_by_name(db, field, value):
    assert refusal(sign_up(**{field: value})) == (400, "invalid", f"/{field}")
    assert not User.objects.exists()


def test_an_international_domain_has_one_spelling(db):
    assert sign_up(email="ana@España.es").json()["user"]["email"] == "ana@xn--espaa-rta.es"


def test_of_several_who_want_one_name_at_once_one_gets_it(db):
    responses = at_once(*(partial(sign_up, name) for name in ("ana", "Ana", "ANA", "anA")))

    assert sorted(response.status_code for response in responses) == [201, 409, 409, 409]
    assert Notice.objects.count() == 1


def test_a_class_can_sign_up_from_one_address_but_a_flood_cannot(db, limited):
    for _pupil in range(limits.SIGN_UPS_PER_CLIENT.most - 1):
        limits.SIGN_UPS_PER_CLIENT.spend("127.0.0.1")
    assert sign_up("ana", password="short").status_code == 400
    assert sign_up("ana").status_code == 201

    refused = sign_up("bo")
    assert refusal(refused) == (429, "rate_limited")
    assert 0 < int(refused["Retry-After"]) <= 3600
    assert sign_up("bo", JsonClient(REMOTE_ADDR="192.0.2.9")).status_code == 201


def test_a_dead_token_does_not_get_in_the_way(db):
    assert sign_up(api=JsonClient("expired")).status_code == 201
    assert api_for().get("/api/v1/accounts").status_code == 405
