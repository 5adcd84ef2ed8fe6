from functools import partial

import pytest
from django.core import mail

from accounts.actions import bans, codes
from accounts.models import SignInCode, User
from outbox.mail.addresses import suspend, suspension_of
from outbox.models import Notice
from tests.accounts.helpers import (
    PASSWORD,
    JsonClient,
    api_for,
    ask_for_code,
    at_once,
    fresh_code,
    mailed_code,
    mailed_key,
    mails_to,
    make_user,
    refusal,
    sign_in,
    use_code,
)

EVA = "eva@example.org"
REFUSED = (400, "invalid_key", "/code")
WRONG = "00000000"


@pytest.fixture
def eva(db):
    return api_for(make_user("eva", password=None))


def test_a_code_signs_in_once_and_is_stored_nowhere(ana):
    code = fresh_code(ana.email)
    assert code not in str([*Notice.objects.values(), *SignInCode.objects.values()])
    assert ana.email not in str(list(SignInCode.objects.values()))

    answer = use_code("Ana@Example.org ", code, username="ignored")

    assert answer.status_code == 201
    me = JsonClient(answer.json()["token"]).get("/api/v1/me").json()
    assert (me["id"], me["username"], me["has_password"]) == (ana.pk, "ana", True)
    assert refusal(use_code(ana.email, code)) == REFUSED


def test_an_unverified_address_gets_a_new_account_and_a_taken_name_spares_the_code(db):
    squatter = make_user("eva", verified=False)
    code = fresh_code(EVA)
    for _try in range(codes.MOST_TRIES):
        taken = use_code(EVA, code, username="EVA", new_account=True)
        assert refusal(taken) == (409, "username_taken", "/username")

    me = use_code(EVA, code, username="Eva María", language="es", new_account=True).json()["user"]

    assert me["id"] != squatter.pk
    assert (me["username"], me["kind"], me["language"]) == ("Eva María", "person", "es")
    assert (me["email_verified"], me["has_password"], User.objects.count()) == (True, False, 2)


def test_an_unverified_account_takes_both_the_code_and_its_password(db):
    eva, code = make_user("eva", verified=False), fresh_code(EVA)
    make_user("squatter", verified=False, email=EVA, password="another phrase")
    assert refusal(use_code(EVA, "00000000", password=PASSWORD)) == REFUSED
    assert refusal(use_code(EVA, code)) == (409, "address_claimed")
    assert refusal(use_code(EVA, code, password="a guess")) == (403, "wrong_password", "/password")

    me = use_code(EVA, code, password=PASSWORD).json()["user"]

    assert (me["id"], me["email_verified"], User.objects.count()) == (eva.pk, True, 2)


def test_a_code_is_read_as_it_is_typed_or_pasted(ana):
    wide = str.maketrans("0123456789", "０１２３４５６７８９")
    for typed in (
        *(lambda c, gap=gap: c[:4] + gap + c[4:] for gap in (" ", "-", " – ", "\u00a0", "\u2011")),
        lambda c: f"\u202a{c}\u202c.\r\n",
        lambda c: c.translate(wide),
        " ".join,
        int,
    ):
        assert use_code(ana.email, typed(fresh_code(ana.email))).status_code == 201


def test_a_code_dies_of_age_of_wrong_tries_and_of_a_newer_one(clock, ana):
    old, code = fresh_code(ana.email), fresh_code(ana.email)
    for wrong in (old, WRONG, WRONG, WRONG, "1234567", "abcdefgh"):  # the last two are no tries
        assert refusal(use_code(ana.email, wrong)) == REFUSED
    assert refusal(use_code(EVA, code)) == REFUSED
    clock.shift(599)
    assert use_code(ana.email, code).status_code == 201

    code = fresh_code(ana.email)
    for _try in range(codes.MOST_TRIES):
        use_code(ana.email, WRONG)
    assert refusal(use_code(ana.email, code)) == REFUSED

    code = fresh_code(ana.email)
    clock.shift(600)
    assert refusal(use_code(ana.email, code)) == REFUSED
    codes.prune()
    assert not SignInCode.objects.exists()


def test_requests_at_once_share_one_use_and_the_tries(db):
    answers = at_once(*[partial(use_code, EVA, fresh_code(EVA))] * 3)
    assert sorted(answer.status_code for answer in answers) == [201, 400, 400]

    fresh_code(EVA)
    at_once(*[partial(use_code, EVA, WRONG)] * 7)
    assert SignInCode.objects.get().tries == codes.MOST_TRIES


def test_known_and_unknown_addresses_are_limited_and_answered_alike(ana, limited):
    def answers(address, network):
        asked = [ask_for_code(address, f"{network}.{n}") for n in range(6)]
        tried = [use_code(address, WRONG, client=f"{network}.{n}") for n in range(16)]
        return [(each.status_code, each.content) for each in asked + tried]

    known = answers(ana.email, "192.0.2")

    assert [status for status, _body in known] == [*[204] * 5, 429, *[400] * 15, 429]
    assert answers(EVA, "198.51.100") == known


def test_one_client_cannot_guess_at_many_addresses(db, limited):
    statuses = [use_code(f"n{n}@example.org", WRONG).status_code for n in range(31)]
    assert statuses == [400] * 30 + [429]


def test_a_ban_holds(ana):
    code = fresh_code(ana.email)
    bans.ban(ana)

    assert refusal(use_code(ana.email, code)) == REFUSED
    assert ask_for_code(ana.email).status_code == 204
    assert (len(mail.outbox), User.objects.count()) == (1, 1)


def test_a_code_gets_past_a_bounce_in_the_language_of_the_account(db):
    make_user("eva", language="es")
    suspend(EVA, "bounced")

    assert use_code(EVA, fresh_code(EVA)).status_code == 201
    assert mail.outbox[0].subject == "Tu código de Take 6"
    assert suspension_of(EVA) is None


def test_a_code_confirms_a_change_of_address(eva):
    def change(**proof):
        return eva.post("/api/v1/me/email", {"email": "new@example.org"} | proof)

    assert refusal(change()) == (409, "no_password")
    assert refusal(change(code=fresh_code("new@example.org"))) == REFUSED
    code = fresh_code(EVA)
    assert change(code=code).json()["pending_email"] == "new@example.org"
    assert refusal(change(code=code)) == REFUSED
    assert mails_to(EVA)[-1].subject == "Your Take 6 address is being changed"
    verified = eva.post("/api/v1/email-verifications", {"key": mailed_key("new@example.org")})
    assert verified.json()["email"] == "new@example.org"


def test_a_code_sets_a_first_password_and_never_stands_in_for_one(eva):
    body = {"new_password": PASSWORD, "code": fresh_code(EVA)}
    assert [eva.post("/api/v1/me/password", body).status_code for _ in range(2)] == [204, 204]
    assert sign_in("eva").status_code == 201

    proof = {"code": fresh_code(EVA)}
    for route, body in [
        ("password", {"new_password": PASSWORD * 2}),
        ("email", {"email": "new@example.org"}),
    ]:
        assert eva.post(f"/api/v1/me/{route}", body | proof).json()["code"] == "wrong_password"
    assert refusal(eva.post("/api/v1/me/deletion", proof)) == (400, "invalid", "/password")


@pytest.mark.parametrize("gives_code", [True, False])
def test_deletion_takes_a_code_and_leaves_none(eva, gives_code):
    fresh_code(EVA)
    assert refusal(eva.post("/api/v1/me/deletion", {"code": WRONG})) == REFUSED

    proof = {"code": mailed_code(EVA)} if gives_code else {}
    assert eva.post("/api/v1/me/deletion", proof).status_code == 204
    assert [model.objects.count() for model in (User, SignInCode, Notice)] == [0, 0, 0]
