"""What ends the links of earlier game mail sends new ones, and a rename is no news."""

from unittest import mock

import pytest
from django.core import mail

from accounts import keys
from accounts.actions import passwords, verification
from accounts.actions.settings import update_profile
from accounts.actions.tokens import sign_out_everywhere
from games.actions import account_changes, resignation
from games.links import tokens
from games.links.tokens import Purpose
from games.models import Seat
from outbox.models import Notice
from tests.accounts.helpers import PASSWORD, make_user
from tests.games.helpers import move, start_game, view

NEW = "a quite different phrase"


def move_house(user):
    verification.change_address(user, "new@example.org", PASSWORD)
    verification.verify(user, keys.verification_key(user, "new@example.org"))


def turn_mails(user):
    sent = Notice.objects.filter(kind="your_turn", user=user, status="sent")
    return list(sent.values_list("sent_to", flat=True))


@pytest.mark.parametrize(
    "change",
    [
        sign_out_everywhere,
        move_house,
        lambda user: passwords.change_password(user, PASSWORD, NEW),
        lambda user: passwords.reset_password(keys.reset_key(user), NEW),
    ],
    ids=["sign out", "address", "password", "reset"],
)
def test_old_links_end_and_only_a_game_that_waits_writes_again(ana, change):
    ben = make_user("ben")
    waiting, moved = start_game([ana, ben]), start_game([ana, ben])
    move(moved, ana)
    link = tokens.for_step(Seat.objects.get(game=waiting, user=ana), ana, 1, Purpose.LINK)
    Notice.objects.all().delete()

    change(ana)

    ana.refresh_from_db()
    assert tokens.read(link, Purpose.LINK) is None
    assert turn_mails(ana) == [ana.email]
    assert Notice.objects.get(kind="your_turn").topic == waiting


def test_verifying_brings_the_turn_mail_once_even_after_a_crash(ana):
    ben = make_user("ben", verified=False)
    start_game([ana, ben])
    with mock.patch.object(account_changes, "settle"):
        verification.verify(ben, keys.verification_key(ben, ben.email))
    account_changes.queue_unsettled()
    account_changes.follow_account(ben.pk, renews_mail=True)
    assert turn_mails(ben) == ["ben@example.org"]


def test_signing_out_everywhere_does_not_end_the_owners_reset_link(ana):
    key = keys.reset_key(ana)
    sign_out_everywhere(ana)
    assert passwords.account_to_reset(key) == ana


def test_a_rename_sends_nothing_and_keeps_each_game_in_its_place(ana):
    ben = make_user("ben")
    games = [start_game([ana, ben]), start_game([ana, ben])]
    for user in (ana, ben):
        resignation.resign(user, games[0])
    before = [view(game) for game in games]
    mail.outbox.clear()

    update_profile(ana, {"username": "Anita"})

    for old, new in zip(before, map(view, games), strict=True):
        assert new["players"][0]["name"] == "Anita"
        assert (new["changed_at"], new["version"]) == (old["changed_at"], old["version"] + 1)
    assert not mail.outbox
