"""Django's WSGI handler behind ASGI.

The event loop waits for slow clients, so a thread, with its database connection, is held only
while Django works. Django's own ASGI handler would start a thread and a connection per request.
"""

import asyncio
import sys
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core.cache import close_caches
from django.core.handlers.base import reset_urlconf
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, reset_queries

from core import disk
from core.api.endpoints import MAX_BODY_BYTES
from core.asgi import Receive, Scope, Send
from core.middleware import body_limit
from core.request_threads import RequestThreads

SILENCE_SECONDS = 30
# A whole body gets BODY_SECONDS, and one more for each BYTES_PER_SECOND that have arrived.
BODY_SECONDS = 30
BYTES_PER_SECOND = 100_000
DISCARD_SECONDS = 2
# A mail provider reads no answer before it has sent everything, and repeats a call that is cut off.
DISCARD_SECONDS_AFTER_200 = 120

Headers = list[tuple[bytes, bytes]]


class Bridge:
    def __init__(self, threads: RequestThreads) -> None:
        self.threads = threads
        self.django = WSGIHandler()
        _drop_idle_receivers()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        environ, limit = _environ(scope), body_limit(scope["path"])
        length = int(environ.get("CONTENT_LENGTH", 0))
        # Waiting for a body costs a turn of the loop, even where there is none.
        is_whole = not length and "HTTP_TRANSFER_ENCODING" not in environ
        body = _room_for(limit)
        try:
            if not is_whole and length <= limit:
                try:
                    is_whole = await _read(receive, body, limit)
                    length = body.tell()
                    body.seek(0)
                except (ConnectionError, TimeoutError):
                    await _answer(send, 408, [(b"connection", b"close")], b"")
                    return
                except OSError as error:
                    environ[disk.BODY_ERROR], length = error, 0
            # Past the limit, the middleware refuse_large_bodies answers on seeing this length.
            environ["CONTENT_LENGTH"], environ["wsgi.input"] = str(length), body
            status, headers, content = await self.threads.run(self._run, environ)
        finally:
            with suppress(OSError):  # closing writes again what a full disk has refused
                body.close()
        await _answer(send, status, headers, content)
        if not is_whole:
            is_taken = status == 200 and limit > MAX_BODY_BYTES
            await _discard(receive, DISCARD_SECONDS_AFTER_200 if is_taken else DISCARD_SECONDS)

    def _run(self, environ: dict[str, Any]) -> tuple[int, Headers, bytes]:
        headers: Headers = []

        def start_response(status: str, pairs: list[tuple[str, str]], *_: Any) -> Any:
            headers[:] = [(name.encode(), value.strip().encode("latin-1")) for name, value in pairs]

        response: Any = self.django(environ, start_response)
        try:
            return response.status_code, headers, b"".join(response)
        finally:
            response.close()


def _drop_idle_receivers() -> None:
    """This server logs no queries, has no cache and one URLconf.

    A thread's connection is checked as its next request starts, which is enough.
    """
    request_started.disconnect(reset_queries)
    for receiver in (close_caches, reset_urlconf, close_old_connections):
        request_finished.disconnect(receiver)


def _room_for(limit: int) -> IO[bytes]:
    """Only inbound mail can be too large for memory."""
    return SpooledTemporaryFile(MAX_BODY_BYTES) if limit > MAX_BODY_BYTES else BytesIO()


async def _read(receive: Receive, body: IO[bytes], limit: int) -> bool:
    """Whether the body's end was reached. Half a body is never passed on as a whole one."""
    clock = asyncio.get_running_loop().time
    started = clock()
    while body.tell() <= limit:
        ends = started + BODY_SECONDS + body.tell() / BYTES_PER_SECOND
        async with asyncio.timeout_at(min(ends, clock() + SILENCE_SECONDS)):
            message = await receive()
        if message["type"] != "http.request":
            raise ConnectionAbortedError
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            return True
    return False


async def _discard(receive: Receive, seconds: float) -> None:
    """Closing on a client that is still sending would reset the connection, answer and all."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while (await receive()).get("more_body"):
                pass


async def _answer(send: Send, status: int, headers: Headers, content: bytes) -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": content})


def _environ(scope: Scope) -> dict[str, Any]:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, raw_value in scope["headers"]:
        if (key := _key(name)) is None:
            continue
        value = raw_value.decode("latin-1")
        if key in environ and key.startswith("HTTP_"):
            value = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + value
        environ[key] = value
    return environ


@lru_cache(maxsize=64)
def _key(header: bytes) -> str | None:
    # X_Forwarded_For must not pass for X-Forwarded-For.
    if b"_" in header:
        return None
    name = header.decode().upper().replace("-", "_")
    return name if name in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{name}"
