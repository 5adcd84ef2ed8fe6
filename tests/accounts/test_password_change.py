from functools import partial

from tests.accounts.helpers import (
    PASSWORD,
    api_for,
    at_once,
    browser_for,
    is_signed_in,
    mails_to,
    refusal,
    sign_in,
)

NEW = "another long phrase"


def change(api, current=PASSWORD, new=NEW):
    return api.post("/api/v1/me/password", {"current_password": current, "new_password": new})


def test_a_new_password_ends_every_other_sign_in(ana, api):
    others = [api_for(ana), browser_for(ana)]
    assert all(map(is_signed_in, others))

    assert change(api).status_code == 204

    assert [is_signed_in(client) for client in (api, *others)] == [True, False, False]
    assert (sign_in("ana").status_code, sign_in("ana", NEW).status_code) == (401, 201)
    assert "password was changed" in mails_to(ana.email)[0].subject


def test_a_wrong_or_weak_password_changes_nothing(api):
    assert refusal(change(api, "a wrong guess")) == (403, "wrong_password", "/current_password")
    assert refusal(change(api, new="password1")) == (400, "invalid", "/new_password")
    assert sign_in("ana").status_code == 201


def test_of_two_changes_at_once_one_wins(ana):
    answers = at_once(*(partial(change, api_for(ana), new=f"{NEW} {n}") for n in range(2)))

    worked = [answer.status_code == 204 for answer in answers]
    assert sorted(worked) == [False, True]
    assert sign_in("ana", f"{NEW} {worked.index(True)}").status_code == 201


def test_a_stolen_token_gets_ten_guesses_on_all_routes_together(api, limited):
    guess = "a wrong guess"
    assert {change(api, guess).status_code for _ in range(10)} == {403}

    assert change(api).status_code == 429
    assert api.post("/api/v1/me/deletion", {"password": guess}).status_code == 429
    assert api.post("/api/v1/me/email", {"email": "a@b.org", "password": guess}).status_code == 429
    assert sign_in("ana").status_code == 201
