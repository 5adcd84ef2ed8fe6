"""This process's one subscription to the hints in Redis."""

import asyncio
import json
import logging

from django.conf import settings
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from games.stream.hub import Hint, hub
from games.stream.publishing import RETRY_SECONDS, TIMEOUT_SECONDS, channel

logger = logging.getLogger(__name__)

PING_SECONDS = 2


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
                hub.tell([Hint(*fields) for fields in json.loads(message["data"])])


def _connect() -> Redis:
    # The client's own retries would hide an interruption.
    return Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )
