"""Posting notices. They are stored in the caller's transaction and sent after its commit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from core import sql
from core.queue import enqueue
from outbox.channels import CHANNELS, endpoints_of
from outbox.kinds import KINDS, folded
from outbox.models import MAIL, Notice, Preference, Suspension

DELIVER = "outbox.deliver"


@dataclass(frozen=True)
class Post:
    """The arguments of `post`, for `post_many`. Without mail, only short channels carry it."""

    kind: str
    user_id: str | None = None
    address: str = ""
    topic: str = ""
    key: str = ""
    params: dict[str, Any] | None = None
    delay: timedelta = timedelta(0)
    useful_until: datetime | None = None
    with_mail: bool = True


def post(
    kind: str,
    *,
    user_id: str | None = None,
    address: str = "",
    topic: str = "",
    key: str = "",
    params: dict[str, Any] | None = None,
    delay: timedelta = timedelta(0),
    useful_until: datetime | None = None,
) -> None:
    """Tell an account, an address, or an account at another address than its own.

    A `key` that has been posted before, to anyone, posts nothing. Mails of one `topic` form one
    thread. `params` are shown to operators, so they hold ids and never a secret. Only mail waits
    for the `delay`; a push goes at once.
    """
    post_many([Post(kind, user_id, address, topic, key, params, delay, useful_until)])


def post_many(posts: Iterable[Post]) -> None:
    """One INSERT for all of them."""
    now = timezone.now()
    posts = list(posts)
    user_ids = sorted({one.user_id for one in posts if one.user_id and _has_short_form(one)})
    endpoints = endpoints_of(user_ids)
    store([notice for one in posts for notice in _notices(one, now, endpoints)])


def store(notices: Sequence[Notice]) -> None:
    """For notices that are made by hand, since each goes on one channel or to one endpoint."""
    now = timezone.now()
    writes = sql.Writes()
    writes.insert(notices, skip_duplicates=True)
    writes.send()
    if any(notice.due_at <= now for notice in notices):
        enqueue(DELIVER)


def catch_up(user_id: str) -> None:
    """Try again the mail that an account missed while it was off. Sending drops what is over."""
    kinds = [name for name, kind in KINDS.items() if kind.catches_up]
    own = Notice.objects.filter(user_id=user_id, channel=MAIL, kind__in=kinds)
    newest = own.order_by().values("kind", "topic").annotate(last=Max("pk")).values("last")
    missed = own.filter(pk__in=newest, status__in=[Notice.Status.DROPPED, Notice.Status.FAILED])
    if missed.update(status=Notice.Status.PENDING, due_at=timezone.now(), finished_at=None):
        enqueue(DELIVER)


def _has_short_form(one: Post) -> bool:
    return one.kind in KINDS and KINDS[one.kind].push is not None


def _notices(
    one: Post, now: datetime, endpoints: Mapping[str, Mapping[str, Sequence[str]]]
) -> Iterator[Notice]:
    if not (one.user_id or one.address):
        raise ValueError(f"The notice {one.kind} has no recipient.")
    shared = {
        "kind": one.kind,
        "user_id": one.user_id,
        "topic": one.topic,
        "key": one.key,
        "params": one.params or {},
        "useful_until": one.useful_until,
        "created_at": now,
    }
    for channel in CHANNELS.values():
        if not channel.is_short:
            if one.with_mail:
                address, due_at = one.address.strip(), now + one.delay
                yield Notice(**shared, channel=channel.name, address=address, due_at=due_at)
        elif channel.is_on() and one.user_id and _has_short_form(one):
            if channel.name not in endpoints:
                yield Notice(**shared, channel=channel.name, due_at=now)
                continue
            for endpoint in endpoints[channel.name].get(one.user_id, ()):
                own = {"endpoint": endpoint, "key": one.key and f"{one.key}@{endpoint}"}
                yield Notice(**shared | own, channel=channel.name, due_at=now)


def forget_words(topics: Iterable[str]) -> None:
    """Blank the kept copies of what was sent about these topics."""
    Notice.objects.filter(topic__in=topics).exclude(text="").update(subject="", text="")


@transaction.atomic
def erase(user_id: str | None = None, addresses: Iterable[str] = ()) -> None:
    """Forget an account and the addresses that were its own. A refusal stays, as a digest."""
    if user_id:
        Notice.objects.filter(user_id=user_id).delete()
        Preference.objects.filter(user_id=user_id).delete()
    for address in filter(None, addresses):
        Notice.objects.filter(Q(address__iexact=address) | Q(sent_to__iexact=address)).delete()
        Suspension.objects.filter(address=folded(address)).delete()
