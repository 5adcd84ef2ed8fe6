"""Sending a notice to one browser, and what its push service's answer means."""

from datetime import timedelta
from functools import partial

from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation

from core import outbound
from core.destinations import Unreachable
from core.registries import badge_of
from core.retry_after import asked_wait
from outbox.channels import Carrier, Channel, Errand, Rejected, TryLater
from outbox.kinds import Kind, Message, Push, Recipient
from outbox.models import Notice
from outbox.senders import insist
from outbox.webpush import protocol, subscriptions
from outbox.webpush.models import Subscription

# A service takes 4,096 bytes, and a character may need six.
LONGEST_TITLE, LONGEST_BODY = 100, 400
SHORTEST_LIFE, LONGEST_LIFE = timedelta(minutes=1), timedelta(days=28)
GIVE_UP_AFTER = timedelta(days=1)


class BrowserChannel(Channel):
    def compose(self, kind: Kind, notice: Notice, to: Recipient) -> Message | None:
        return super().compose(kind, notice, to) if _browser_of(notice) else None


class BrowserCarrier(Carrier):
    def send(self, notice: Notice, to: Recipient, message: Push) -> Errand:
        browser = _browser_of(notice)
        if browser is None:
            raise Rejected("The browser has been signed out.")
        payload = {
            "title": message.subject[:LONGEST_TITLE],
            "body": message.text[:LONGEST_BODY],
            "url": _path(message),
            "tag": notice.topic or notice.uid,
            "lang": to.language,
            "badge": badge_of(to.user),
        }
        left = message.answer_by - timezone.now() if message.answer_by else LONGEST_LIFE
        life = min(max(left, SHORTEST_LIFE), LONGEST_LIFE)
        body, headers = protocol.request_for(browser, payload, notice.topic, life)
        return Errand(
            partial(outbound.try_post, browser.endpoint, body, headers), partial(_settle, notice)
        )


def _browser_of(notice: Notice) -> Subscription | None:
    found = subscriptions.signed_in(pk=notice.endpoint, user_id=notice.user_id)
    return found[0] if found else None


def _path(message: Push) -> str:
    """Without the origin: the browser is signed in at the one where it subscribed."""
    if message.link:
        return message.link.removeprefix(settings.TAKE6_SITE_URL)
    game_id = message.data.get("game_id")
    return reverse("game", args=[game_id]) if game_id else reverse("home")


def _settle(notice: Notice, result: outbound.Answer | Unreachable) -> None:
    """Users choose the endpoints, so no answer rests the whole channel."""
    wait = timedelta(0)
    if isinstance(result, Unreachable):
        with translation.override("en"):
            reason = result.reason
    elif 200 <= result.status < 300:
        return
    elif result.status in (404, 410):
        insist(Subscription.objects.filter(pk=notice.endpoint).delete)
        raise Rejected("The push service says that the subscription has ended.")
    else:
        reason = f"The push service answered with status {result.status}."
        # Microsoft's service throttles with 406.
        if result.status < 500 and result.status not in (406, 408, 429):
            raise Rejected(reason)
        wait = asked_wait(result.headers.get("retry-after", ""))
    if timezone.now() - notice.created_at > GIVE_UP_AFTER:
        raise Rejected(reason)
    raise TryLater(reason, wait)
