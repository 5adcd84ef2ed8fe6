"""The ASGI application: a few native routes, and Django for all others."""

import asyncio

from django.urls import reverse

from core.asgi import Handler, Receive, Scope, Send
from core.request_threads import RequestThreads
from games.stream.handler import Streams
from take6_project.server import proxies
from take6_project.server.bridge import Bridge


class Application:
    def __init__(self, threads: RequestThreads) -> None:
        self.django = Bridge(threads)
        # Set when the server is asked to stop. A handler that lasts must then return.
        self.stopping = asyncio.Event()
        # Answers that last are given on the event loop, where they hold no thread.
        # The keys are a method and a path without its trailing slash.
        self.native: dict[tuple[str, str], Handler] = {
            ("GET", reverse("api:stream")): Streams(self.django, threads, self.stopping),
        }
        self.in_flight = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        proxies.resolve(scope)
        handler = self.native.get((scope["method"], scope["path"].removesuffix("/")), self.django)
        self.in_flight += 1
        try:
            await handler(scope, receive, send)
        finally:
            self.in_flight -= 1
