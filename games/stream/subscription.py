"""What streams hear from other processes: hints through Redis, and the rest by polling."""

import asyncio
import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from core.live_events import LiveEvent
from core.request_threads import RequestThreads
from games.models import Game, RelayedEvent, Seat
from games.stream import sign_ins
from games.stream.hub import Hint, Listener, hub
from games.stream.publishing import RETRY_SECONDS, TIMEOUT_SECONDS, channel, deliver
from games.stream.sign_ins import SignIn
from games.tables import listings

logger = logging.getLogger(__name__)

PING_SECONDS = 2

LOOK_SECONDS = 2
LISTENERS_PER_LOOK = 512
# A game's `changed_at` is a little before its commit.
OVERLAP = timedelta(seconds=5)


class Subscription:
    def __init__(self) -> None:
        self.is_interrupted = False
        self.was_tried = asyncio.Event()

    async def keep(self) -> None:
        while True:
            try:
                async with _connect() as redis, redis.pubsub() as pubsub:
                    await pubsub.subscribe(channel())
                    await self._listen(pubsub)
            except Exception as error:
                if not self.is_interrupted:
                    logger.warning("Streams hear nothing until Redis is back: %r", error)
                    hub.end_all()
                self.is_interrupted = True
                self.was_tried.set()
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, pubsub: PubSub) -> None:
        is_pinged = False
        while True:
            message = await pubsub.get_message(timeout=PING_SECONDS)
            if message is None and is_pinged:
                raise TimeoutError("Redis is silent.")
            if is_pinged := message is None:
                await pubsub.ping()
            elif message["type"] == "subscribe":
                hub.end_all()  # whoever connected in the meantime has missed hints
                self.is_interrupted = False
                self.was_tried.set()
            elif message["type"] == "message":
                deliver(message["data"])


def _connect() -> Redis:
    # The client's own retries would hide an interruption.
    return Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )


async def keep_watch(threads: RequestThreads) -> None:
    """Ends the idle streams that are signed out. Each look takes some of the listeners in turn.

    It borrows a request thread, so that streams add no database connection.
    """
    since = timezone.now()
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        began, listeners, has_failed = timezone.now(), hub.listeners(), False
        for first in range(0, len(listeners), LISTENERS_PER_LOOK):
            if first:
                await asyncio.sleep(LOOK_SECONDS)
            try:
                await _end_lapsed(threads, listeners[first : first + LISTENERS_PER_LOOK], since)
            except Exception as error:
                logger.warning("Could not check the sign-ins of streams: %r", error)
                has_failed = True
        if not has_failed:
            since = max(since, began - OVERLAP) if listeners else began


async def _end_lapsed(threads: RequestThreads, listeners: list[Listener], since: datetime) -> None:
    held = {listener.sign_in for listener in listeners if listener.sign_in}
    live = await threads.run(_look, held, since)
    for listener in listeners:
        if listener.sign_in not in live:
            listener.end()


def _look(held: set[SignIn], since: datetime) -> set[SignIn]:
    close_old_connections()
    if not settings.REDIS_URL:
        _tell_of_changes_elsewhere({each.user_id for each in held}, since)
        _pass_on_relayed(since)
    return sign_ins.live(held)


def _pass_on_relayed(since: datetime) -> None:
    if relayed := list(RelayedEvent.objects.filter(at__gte=since).order_by("pk")):
        for each in relayed:
            hub.pass_on(LiveEvent(each.name, each.data, [each.user_id]))
        RelayedEvent.objects.filter(pk__in=[each.pk for each in relayed]).delete()


def _tell_of_changes_elsewhere(user_ids: set[str], since: datetime) -> None:
    """Without Redis, a command such as `receive_mail` has no other way to reach this process."""
    # From the seats, because an index on `changed_at` would cost every move a write.
    seats = Seat.objects.filter(user__in=user_ids, game__changed_at__gte=since)
    versions = seats.values_list("game", "game__version")
    if untold := {pk for pk, version in versions if not hub.has_told(pk, version)}:
        people = listings.people_by_version(Game.objects.filter(pk__in=untold))
        hub.tell([Hint(pk, version, seated) for (pk, version), seated in people.items()])
