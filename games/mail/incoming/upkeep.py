"""Forgetting mail that has come in."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import InboundMail

# Longer than any step, and than any mail server goes on delivering a message again.
KEPT_FOR = timedelta(days=30)
PRUNED_AT_ONCE = 2000


def prune() -> None:
    old = InboundMail.objects.filter(received_at__lt=timezone.now() - KEPT_FOR)
    if ids := list(old.values_list("pk", flat=True)[:PRUNED_AT_ONCE]):
        InboundMail.objects.filter(pk__in=ids).delete()


def erase(user: User) -> None:
    """What was sent to the account's seats, and from the address that was its own."""
    own = Q(user=user) | Q(sender=user.email) if user.is_verified else Q(user=user)
    InboundMail.objects.filter(own).delete()
