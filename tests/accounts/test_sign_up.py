from tests.accounts.helpers import PASSWORD, api_for, make_user


def test_an_account_can_sign_in_at_once(db):
    body = {"username": "Ana", "email": "ana@example.org", "password": PASSWORD}
    assert api_for().post("/api/v1/accounts", body).status_code == 201
    body = {"login": "ana", "password": PASSWORD}
    assert api_for(make_user("bo")).post("/api/v1/tokens", body).status_code == 201
