"""The part of the route that lasts. It runs on the event loop, where it holds no thread.

Django answers first, so sign-in, CORS, limits, errors and logging are those of any route. If
that answer admits the listener, this handler keeps it open.
"""

import asyncio

from django.conf import settings

from core.asgi import Handler, Message, Receive, Send
from core.request_threads import RequestThreads
from games.stream.courier import Courier
from games.stream.hub import Listener, hub
from games.stream.subscription import Subscription, keep_watch

TICKET_HEADER = "X-Stream-Ticket"
KEEP_ALIVE_SECONDS = 15
SEND_SECONDS = 30
KEEP_ALIVE = b": alive\n\n"
# A listener remembers each game that it was shown, so its stream ends now and then.
MAX_WRITES = 2000


class Streams:
    def __init__(self, django: Handler, threads: RequestThreads, stopping: asyncio.Event) -> None:
        self.django, self.threads, self.stopping = django, threads, stopping
        hub.is_served = True
        self.subscription, self.courier = Subscription(), Courier(threads)
        self.helpers: list[asyncio.Task[None]] = []

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        await self._prepare()
        with hub.applying() as listener:
            if await self._open(scope, receive, send, listener):
                hang_up = asyncio.create_task(_end_on_hang_up(receive, listener))
                try:
                    await self._pour(listener, send)
                finally:
                    hang_up.cancel()

    async def _open(self, scope: Message, receive: Receive, send: Send, listener: Listener) -> bool:
        """Send Django's answer, and say whether it stays open."""
        start, body = await self._ask_django(scope, receive, listener.ticket)
        if start["status"] != 200 or listener.sign_in is None or self.stopping.is_set():
            await send(start)
            await send(body)
            return False
        headers = [pair for pair in start["headers"] if pair[0].lower() != b"content-length"]
        await send(start | {"headers": headers})
        return await _write(send, body["body"])

    async def _prepare(self) -> None:
        """Start the background tasks with the first stream, so other processes never subscribe."""
        if not self.helpers:
            jobs = [keep_watch(self.threads), self._end_on_stop()]
            jobs += [self.subscription.keep()] if settings.REDIS_URL else []
            self.helpers = [asyncio.create_task(job) for job in jobs]
        if settings.REDIS_URL:
            await self.subscription.was_tried.wait()

    async def _end_on_stop(self) -> None:
        await self.stopping.wait()
        hub.end_all()

    async def _ask_django(self, scope: Message, receive: Receive, ticket: str) -> list[Message]:
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        name = TICKET_HEADER.lower().encode()
        headers = [pair for pair in scope["headers"] if pair[0] != name]
        await self.django(scope | {"headers": [*headers, (name, ticket.encode())]}, receive, keep)
        return answer

    async def _pour(self, listener: Listener, send: Send) -> None:
        for _ in range(MAX_WRITES):
            await listener.wait(KEEP_ALIVE_SECONDS)
            # While Redis is away, reconnecting becomes a slow poll.
            if listener.has_ended or self.subscription.is_interrupted:
                break
            chunk = await self.courier.frames_for(listener) if listener.has_news else KEEP_ALIVE
            if chunk and not await _write(send, chunk):
                break
        await _write(send, b"", is_last=True)


async def _write(send: Send, chunk: bytes, is_last: bool = False) -> bool:
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await send({"type": "http.response.body", "body": chunk, "more_body": not is_last})
    except (OSError, RuntimeError):  # the client has gone, or reads nothing
        return False
    return True


async def _end_on_hang_up(receive: Receive, listener: Listener) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.end()
