from datetime import timedelta
from functools import partial

import pytest
from django.core import mail

from accounts import keys
from tests.accounts.helpers import (
    JsonClient,
    api_for,
    at_once,
    mailed_key,
    refusal,
    sign_in,
    sign_up,
)

ADDRESS = "ana@example.org"


def newcomer(name="ana"):
    return JsonClient(sign_up(name).json()["token"]), mailed_key(ADDRESS)


def verify(api, key):
    return api.post("/api/v1/email-verifications", {"key": key})


def test_the_mailed_key_verifies_the_address_and_may_be_sent_again(db):
    api, key = newcomer()

    assert verify(api, key).json()["email_verified"] is True
    assert verify(api, key).status_code == 200
    assert sign_in(ADDRESS).status_code == 201


@pytest.mark.parametrize(
    "paste", [" {} ".format, str.upper, "http://take6.test/verify-email/{}".format]
)
def test_a_key_is_read_as_it_is_pasted(db, paste):
    api, key = newcomer()
    assert verify(api, paste(key)).status_code == 200


def test_nobody_confirms_a_strangers_account(db):
    stranger, strangers_key = newcomer("stranger")
    api, _key = newcomer()

    assert refusal(verify(api_for(), strangers_key)) == (401, "not_authenticated")
    assert refusal(verify(api, strangers_key)) == (403, "wrong_account")
    assert not stranger.get("/api/v1/me").json()["email_verified"]


def test_a_key_that_is_altered_cut_or_old_is_refused(clock, db):
    api, key = newcomer()
    user_id, _made_at, signature = key.split("-")
    for bad in (key[:-1], f"{user_id}-zzzzzzzz-{signature}", key[:-32] + "0" * 32):
        assert refusal(verify(api, bad)) == (400, "invalid_key", "/key")

    clock.shift(timedelta(days=7, seconds=1))
    assert refusal(verify(api, key)) == (400, "invalid_key", "/key")


def test_a_reset_key_is_no_verification_key(ana, api):
    assert verify(api, keys.reset_key(ana)).status_code == 400


def test_of_several_accounts_that_verify_one_address_at_once_one_gets_it(db):
    answers = at_once(*(partial(verify, *newcomer(name)) for name in ("ana", "bo", "cy")))

    assert sorted(answer.status_code for answer in answers) == [200, 409, 409]
    assert {answer.json().get("code") for answer in answers} == {None, "email_taken"}


def test_the_mail_is_sent_again_until_the_address_is_verified(db):
    api, _key = newcomer()
    mail.outbox.clear()

    assert api.post("/api/v1/me/verification-mail").status_code == 204
    assert verify(api, mailed_key(ADDRESS)).status_code == 200
    assert api.post("/api/v1/me/verification-mail").status_code == 204
    assert len(mail.outbox) == 1


def test_resending_is_limited(db, limited):
    api, _key = newcomer()
    answers = [api.post("/api/v1/me/verification-mail").status_code for _ in range(6)]
    assert answers == [204] * 5 + [429]


def test_many_accounts_cannot_flood_one_address(db, limited):
    assert {sign_up(f"pest{n}").status_code for n in range(12)} == {201}
    assert len(mail.outbox) == 10
