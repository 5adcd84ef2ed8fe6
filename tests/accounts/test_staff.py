import io

import pytest
from django.core.management import CommandError, call_command

from accounts.actions.bans import ban, unban
from accounts.actions.tokens import sign_out_everywhere
from accounts.models import User
from tests.accounts.helpers import PASSWORD, browser_for, is_signed_in, refusal, sign_in


@pytest.fixture
def create_superuser(db, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)

    def create(username, email="Root@example.org"):
        options = {"username": username, "email": email, "stdout": io.StringIO()}
        call_command("createsuperuser", interactive=False, **options)

    return create


def admin_sign_in(client, password):
    return client.post("/admin/login/", {"username": "ROOT", "password": password})


def test_a_superuser_can_use_the_admin_and_the_api(create_superuser, client):
    create_superuser("root")

    assert admin_sign_in(client, PASSWORD).status_code == 302
    assert is_signed_in(client)
    assert sign_in("root@example.org").status_code == 201


@pytest.mark.parametrize(
    ("name", "email", "reason"),
    [
        ("ANA", "a@example.org", "taken"),
        ("a@b", "a@example.org", "@"),
        ("b", "ana@example.org", "verified"),
    ],
)
def test_a_superuser_keeps_the_rules_for_names_and_addresses(
    ana, create_superuser, name, email, reason
):
    with pytest.raises(CommandError, match=reason):
        create_superuser(name, email)


def test_the_admin_is_no_way_around_the_limit_on_guesses(create_superuser, client, limited):
    create_superuser("root")
    for _guess in range(10):
        sign_in("root", "a wrong guess", client="127.0.0.1")

    assert admin_sign_in(client, PASSWORD).status_code == 429


def test_a_ban_ends_every_sign_in_for_good_and_can_be_lifted(ana, api):
    browser = browser_for(ana)
    ban(ana)
    assert refusal(sign_in("ana")) == (403, "account_deactivated")

    unban(ana)

    assert (is_signed_in(api), is_signed_in(browser)) == (False, False)
    assert sign_in("ana").status_code == 201


def test_signing_out_everywhere_keeps_the_password(ana, api):
    browser = browser_for(ana)
    sign_out_everywhere(ana)

    assert (is_signed_in(api), is_signed_in(browser)) == (False, False)
    assert sign_in("ana").status_code == 201


def test_a_plain_save_deactivates_too(ana, api):
    ana.is_active = False
    ana.save()
    assert not is_signed_in(api)


def test_a_plain_save_of_another_address_kills_the_old_reply_addresses(ana):
    before, ana.email = ana.mail_key, "new@example.org"
    ana.save(update_fields=["email"])
    assert User.objects.get().mail_key != before
