"""Deleting the browsers' sessions that have expired."""

from django.contrib.sessions.models import Session
from django.utils import timezone

from core.pruning import delete_some


def prune() -> None:
    """Django's `clear_expired` would delete them all in one transaction."""
    delete_some(Session.objects.filter(expire_date__lt=timezone.now()))
