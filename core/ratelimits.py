"""Limits that guard passwords and outgoing mail. Counted in the database, so across processes."""

import math
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import Case, F, Q, Value, When
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.models import RateCount
from core.problems import RATE_LIMITED
from core.pruning import delete_some

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MINUTE, HOUR = 60, 3600


@dataclass(frozen=True)
class RateLimit:
    """At most `most` uses per subject in a window that opens with the first of them."""

    name: str
    most: int
    per: timedelta
    # A sentence that tells whoever is refused what there was too much of.
    refusal: "StrOrPromise" = ""

    def allows(self, subject: str) -> bool:
        """Count one use, unless the limit is reached."""
        if not settings.TAKE6_RATE_LIMITS:
            return True
        key, now = self._key(subject), timezone.now()
        opened = RateCount(key, resets_at=now + self.per)
        RateCount.objects.bulk_create([opened], ignore_conflicts=True)
        # One conditional UPDATE, so that two processes cannot both take the last use.
        over = Q(resets_at__lte=now)
        counted = RateCount.objects.filter(over | Q(count__lt=self.most), key=key).update(
            count=Case(When(over, then=1), default=F("count") + 1),
            resets_at=Case(When(over, then=Value(now + self.per)), default=F("resets_at")),
        )
        return bool(counted)

    def spend(self, subject: str) -> None:
        """Count one use, or raise the Problem that says how long to wait."""
        if self.allows(subject):
            return
        count = RateCount.objects.filter(key=self._key(subject)).first()
        left = (count.resets_at - timezone.now()).total_seconds() if count else 0
        seconds = max(1, math.ceil(left))
        refusal = self.refusal or _("Too many attempts.")
        raise RATE_LIMITED(f"{refusal} {_when_to_try_again(seconds)}", retry_after=seconds)

    def refund(self, subject: str) -> None:
        """Give back a use that turned out harmless, such as a sign-in that succeeded."""
        if settings.TAKE6_RATE_LIMITS:
            counts = RateCount.objects.filter(key=self._key(subject), count__gt=0)
            counts.update(count=F("count") - 1)

    def _key(self, subject: str) -> str:
        # Subjects are addresses and names, which should not outlive a deleted account here.
        digest = salted_hmac("rate limit", subject.encode(errors="replace"), algorithm="sha256")
        return f"{self.name}:{digest.hexdigest()[:32]}"


def _when_to_try_again(seconds: int) -> str:
    """Rounded up, so that whoever waits this long is let through."""
    if seconds <= 2 * HOUR:
        count = math.ceil(seconds / MINUTE)
        text = ngettext("Try again in %(count)s minute.", "Try again in %(count)s minutes.", count)
    else:
        count = math.ceil(seconds / HOUR)
        text = ngettext("Try again in %(count)s hour.", "Try again in %(count)s hours.", count)
    return text % {"count": count}


def prune() -> None:
    delete_some(RateCount.objects.filter(resets_at__lt=timezone.now() - timedelta(hours=1)))
