from accounts.models import User
from tests.accounts.helpers import (
    PASSWORD,
    api_for,
    mailed_key,
    mails_to,
    make_user,
    refusal,
    sign_in,
)
from tests.accounts.test_verification import verify

OLD, NEW = "ana@example.org", "new@example.net"


def change(api, email=NEW, password=PASSWORD):
    return api.post("/api/v1/me/email", {"email": email, "password": password})


def test_a_new_address_takes_effect_once_it_is_verified(ana, api):
    waiting = change(api).json()
    assert (waiting["email"], waiting["pending_email"]) == (OLD, NEW)
    assert User.objects.get().mail_key == ana.mail_key
    assert sign_in(NEW).status_code == 401

    moved = verify(api, mailed_key(NEW)).json()

    assert (moved["email"], moved["pending_email"], moved["email_verified"]) == (NEW, None, True)
    assert User.objects.get().mail_key != ana.mail_key
    assert (sign_in(OLD).status_code, sign_in(NEW).status_code) == (401, 201)


def test_the_old_address_is_told_once_and_gets_no_key(api):
    change(api)
    change(api)

    (warning,) = mails_to(OLD)
    assert "address is being changed" in warning.subject
    assert "/verify-email/" not in warning.body


def test_it_needs_the_password(api):
    assert refusal(change(api, password="a wrong guess")) == (403, "wrong_password", "/password")
    assert refusal(change(api_for(make_user("bo", password=None)))) == (409, "no_password")
    assert not mails_to(NEW)


def test_only_the_reader_of_an_address_learns_that_it_is_taken(api):
    make_user("bo", email=NEW)

    assert change(api).status_code == 200
    assert refusal(verify(api, mailed_key(NEW))) == (409, "email_taken")
    assert api.get("/api/v1/me").json()["email"] == OLD


def test_a_key_verifies_only_the_address_that_it_was_sent_to(api):
    change(api)
    change(api, "victim@example.net")

    assert refusal(verify(api, mailed_key(NEW))) == (400, "invalid_key", "/key")


def test_naming_the_present_address_calls_the_change_off(api):
    change(api)

    assert change(api, OLD).json()["pending_email"] is None
    assert verify(api, mailed_key(NEW)).status_code == 400


def test_a_typo_at_sign_up_can_be_mended(db):
    api = api_for(make_user("ana", verified=False, email="ana@exmaple.org"))
    change(api, OLD)
    api.post("/api/v1/me/verification-mail")

    assert len(mails_to(OLD)) == 2
    assert verify(api, mailed_key(OLD)).json()["email"] == OLD


def test_changes_are_limited(api, limited):
    answers = [change(api, f"to{n}@example.net").status_code for n in range(6)]

    assert answers == [200] * 5 + [429]
    assert User.objects.get().pending_email == "to4@example.net"
