"""Adding, testing and switching off hooks, and posting a notice to some of them."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core import destinations, outbound
from core.problems import NOT_AUTHENTICATED, ProblemType
from core.ratelimits import RateLimit
from outbox import notices
from outbox.kinds import Person
from outbox.models import Notice
from outbox.webhooks.models import CHANNEL, Delivery, Format, OffReason, Webhook
from outbox.webhooks.owners import Owner, keepers_of

TEST, SWITCHED_OFF = "webhook_test", "webhook_off"

MOST_HOOKS = 5
DELIVERIES_KEPT = 10
# Both must be reached, so that neither one bad hour nor two stray failures switch a hook off.
FAILURES_ALLOWED, FAILING_ALLOWED = 10, timedelta(days=3)

TOO_MANY_WEBHOOKS = ProblemType(
    "too_many_webhooks", 409, gettext_lazy("There are too many webhooks. Remove one first.")
)
CHECKS_PER_ACCOUNT = RateLimit("webhook checks", 30, timedelta(hours=1))
TESTS_PER_ACCOUNT = RateLimit("webhook tests", 30, timedelta(hours=1))


def checked_url(user: Person, url: str) -> str:
    """It waits for a name server, so call it outside any transaction."""
    CHECKS_PER_ACCOUNT.spend(user.id)
    return outbound.check_field(url, "/url")


@transaction.atomic
def add(user: Person, owner: Owner, url: str, format: str = Format.STANDARD) -> Webhook:
    """`url` comes from `checked_url`. For a group, the caller holds a lock that stands for it."""
    accounts = get_user_model().objects.select_for_update(no_key=True)
    if owner.user_id and not accounts.filter(pk=owner.user_id, is_active=True).values("pk"):
        raise NOT_AUTHENTICATED()
    if owner.hooks().count() >= MOST_HOOKS:
        detail = _("There is room for %(limit)s webhooks. Remove one first.")
        raise TOO_MANY_WEBHOOKS(detail % {"limit": MOST_HOOKS})
    return Webhook.objects.create(
        user_id=owner.user_id,
        group=owner.group,
        url=url,
        host=destinations.parse(url).host,
        format=format,
        language=user.language if owner.group else "",
        time_zone=user.time_zone if owner.group else "",
    )


@transaction.atomic
def remove(hooks: Iterable[Webhook]) -> None:
    """Their pending notices are dropped when they come due."""
    # Locked first, or a delivery noted meanwhile would be left with no hook.
    chosen = Webhook.objects.filter(pk__in=[hook.pk for hook in hooks])
    list(chosen.select_for_update().order_by("pk"))
    chosen.delete()


def send_test(user: Person, hook: Webhook) -> None:
    TESTS_PER_ACCOUNT.spend(user.id)
    post_to([hook], TEST)


def post_to(
    hooks: Iterable[Webhook],
    kind: str,
    topic: str = "",
    params: dict[str, Any] | None = None,
    chat_delay: timedelta = timedelta(0),
) -> None:
    """Tell these hooks and no other channel. Only those of a chat wait for `chat_delay`."""
    now = timezone.now()
    notices.store(
        [
            Notice(
                kind=kind,
                channel=CHANNEL,
                endpoint=hook.pk,
                user_id=hook.user_id,
                topic=topic,
                params={**(params or {}), "language": hook.language, "time_zone": hook.time_zone},
                due_at=now if hook.format == Format.STANDARD else now + chat_delay,
            )
            for hook in hooks
        ]
    )


@transaction.atomic
def note(delivery: Delivery) -> bool:
    """Keep an attempt and draw its consequences. Returns whether the hook is still on."""
    hook = Webhook.objects.select_for_update().filter(pk=delivery.webhook_id).first()
    if hook is None:
        return False
    delivery.save()
    old = hook.deliveries.values_list("pk", flat=True)[DELIVERIES_KEPT:]
    hook.deliveries.filter(pk__in=list(old)).delete()
    if delivery.succeeded:
        hook.failures = 0
        hook.failing_since = None
        if delivery.kind == TEST:
            hook.off_reason = ""
    else:
        hook.failures += 1
        hook.failing_since = hook.failing_since or delivery.at
    hook.save(update_fields=["failures", "failing_since", "off_reason"])
    if reason := _reason_to_switch_off(hook, delivery):
        switch_off(hook, reason)
    return not hook.off_reason


def _reason_to_switch_off(hook: Webhook, delivery: Delivery) -> str:
    # Discord and Slack answer 404 for a hook that was deleted there.
    if delivery.status == 410 or (delivery.status == 404 and hook.format != Format.STANDARD):
        return OffReason.GONE
    is_long = hook.failing_since and delivery.at - hook.failing_since >= FAILING_ALLOWED
    return OffReason.FAILING if is_long and hook.failures >= FAILURES_ALLOWED else ""


@transaction.atomic
def switch_off(hook: Webhook, reason: str) -> None:
    if Webhook.objects.filter(pk=hook.pk, off_reason="").update(off_reason=reason):
        hook.off_reason = reason
        notices.post_many(
            notices.Post(SWITCHED_OFF, user_id, params={"webhook": hook.pk})
            for user_id in keepers_of(hook).user_ids
        )


def switch_off_after_recovery(user_id: str) -> None:
    """Whoever had the account before may have added a hook, and would go on getting its news."""
    for hook in Owner(user_id).hooks():
        switch_off(hook, OffReason.RECOVERY)
