from functools import partial

import pytest
from django.core import mail

from accounts.actions.sign_up import account_for_address
from accounts.models import User
from accounts.names import clean_name
from tests.accounts.helpers import at_once, make_user


def test_a_player_by_mail_is_verified_and_has_no_password(db):
    user, is_new = account_for_address("Eva@Example.org", "Abuela Eva", "es", "Europe/Madrid")

    assert is_new
    assert User.objects.verified("eva@example.org").get() == user
    assert (user.username, user.language, user.time_zone) == ("Abuela Eva", "es", "Europe/Madrid")
    assert not user.has_usable_password()
    assert not mail.outbox


@pytest.mark.parametrize(
    ("wish", "name"),
    [("", "Player"), ("eva@example.org", "Player"), ("🎉", "Player"), ("Eva (mum) 🎉", "Eva mum")],
)
def test_the_name_is_what_is_usable_of_the_wish_and_never_the_address(db, wish, name):
    assert account_for_address("eva@example.org", wish)[0].username == name


def test_a_taken_name_gets_a_suffix(db):
    names = [account_for_address(f"eva{n}@example.org", "E" * 60)[0].username for n in range(12)]

    assert names[:2] == ["E" * 40, "E" * 38 + " 2"]
    assert len({clean_name(name) for name in names}) == 12


def test_a_verified_account_is_found_and_an_unverified_one_is_not_adopted(ana):
    squatter = make_user("eva", verified=False)

    assert account_for_address(ana.email, "Other") == (ana, False)
    user, is_new = account_for_address(squatter.email, "Eva")
    assert (is_new, user.username) == (True, "Eva 2")


def test_joining_twice_at_once_makes_one_account(db):
    results = at_once(*[partial(account_for_address, "eva@example.org", "Eva")] * 3)

    assert {user for user, _is_new in results} == {User.objects.get()}
    assert sum(is_new for _user, is_new in results) == 1
