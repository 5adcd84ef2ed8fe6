"""What the benchmarks do with the server's own settings and database, in a process of its own.

`python -m benchmarks.inside JOB NUMBER` prints that job's result as JSON.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import django

if TYPE_CHECKING:
    from accounts.models import User


def accounts(count: int, verified: bool = False) -> list[str]:
    """A token for each new account."""
    from django.db import transaction

    from accounts.actions import tokens

    with transaction.atomic():
        return [tokens.issue(user) for user in _new_accounts(count, verified)]


def listeners(count: int) -> list[str]:
    """As `accounts`, for so many that making them one by one would take minutes."""
    from django.utils import timezone

    from accounts.actions import tokens
    from accounts.models import Token, User
    from core.ids import random_id

    names = [random_id() for _ in range(count)]
    users = User.objects.bulk_create(
        (User(username=name, username_key=name, email=f"{name}@example.org") for name in names), 500
    )
    expires_at = timezone.now() + tokens.LIFETIME
    Token.objects.bulk_create(
        (Token(user=one, digest=tokens._digest(one.pk), expires_at=expires_at) for one in users),
        500,
    )
    return [user.pk for user in users]


def _new_accounts(count: int, verified: bool) -> Iterator["User"]:
    """Without passwords, since hashing that many would take minutes."""
    from django.utils import timezone

    from accounts.models import User
    from core.ids import random_id

    for name in (random_id() for _ in range(count)):
        user = User(username=name, email=f"{name}@example.org")
        user.email_verified_at = timezone.now() if verified else None
        user.save()
        yield user


def signed_in(count: int) -> list[tuple[str, str, str]]:
    """The name, a token and a browser's cookie for each new, verified account."""
    from django.conf import settings
    from django.test import Client

    from accounts.actions import tokens

    found = []
    for user in _new_accounts(count, verified=True):
        browser = Client()
        browser.force_login(user)
        cookie = f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}"
        found.append((user.username, tokens.issue(user), cookie))
    return found


def regulars(count: int) -> tuple[list[str], str]:
    """Their tokens, and the cookie of the first, who is halfway up the ratings."""
    from accounts.models import User
    from community.ratings import milestones
    from community.ratings.models import Rating

    names, tokens, cookies = zip(*signed_in(count), strict=True)
    ratings = Rating.objects.order_by("-mu")
    total = ratings.count()
    rating = ratings[min(total // 2 + 25, total - 1)]  # between two milestones
    rating.pk, rating.user = None, User.objects.get(username=names[0])
    rating.save()
    milestones.renew()  # as happens every ten minutes
    return list(tokens), cookies[0]


def bring_digests_forward(count: int) -> None:
    """Those of the newest accounts that have one."""
    from django.utils import timezone

    from outbox.models import Preference

    newest = Preference.objects.exclude(digest_at=None).order_by("-user__joined_at")[:count]
    Preference.objects.filter(pk__in=newest.values("pk")).update(digest_due_at=timezone.now())


def idle_sweep_ms(count: int) -> float:
    from take6_project import sweep

    times = []
    for _ in range(count):
        started = time.perf_counter()
        sweep.sweep()
        times.append(time.perf_counter() - started)
    return statistics.median(times) * 1000


def overdue_games(count: int) -> None:
    from benchmarks import copies

    copies.overdue_games(count)


def turn_mails(count: int) -> None:
    from benchmarks import copies

    copies.turn_mails(count)


JOBS: dict[str, Callable[[int], Any]] = {
    "accounts": accounts,
    "listeners": listeners,
    "verified_accounts": lambda count: accounts(count, verified=True),
    "signed_in": signed_in,
    "regulars": regulars,
    "bring_digests_forward": bring_digests_forward,
    "idle_sweep_ms": idle_sweep_ms,
    "overdue_games": overdue_games,
    "turn_mails": turn_mails,
}

if __name__ == "__main__":
    django.setup()
    print(json.dumps(JOBS[sys.argv[1]](int(sys.argv[2]))))
