"""Forgetting mail that has come in."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from core.pruning import delete_some
from games.models import InboundMail

# Longer than any step, and than any mail server goes on delivering a message again.
KEPT_FOR = timedelta(days=30)


def prune() -> None:
    old = InboundMail.objects.filter(received_at__lt=timezone.now() - KEPT_FOR)
    delete_some(old)


def erase(user: User) -> None:
    """What was sent to the account's seats, and from the address that was its own."""
    own = Q(user=user) | Q(sender=user.email) if user.is_verified else Q(user=user)
    InboundMail.objects.filter(own).delete()
