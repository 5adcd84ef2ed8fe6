"""Connects accounts to games, which they may not import. Loaded as the project starts."""

from typing import Any

from celery import shared_task
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_changed, account_erasing
from games.mail.incoming import upkeep as inbound
from take6_project.people import settling


@shared_task(name=settling.SETTLE)
def settle_account(user_id: str) -> None:
    settling.settle(user_id)


@receiver(account_changed)
def on_change(user_id: str, **kwargs: Any) -> None:
    settling.settle_soon(user_id)


@receiver(account_erasing)
def on_erasure(user: User, **kwargs: Any) -> None:
    settling.forget_invited_address(user)
    settling.forget_name_in_mail(user)
    inbound.erase(user)
