"""Just enough HTTP for a load generator that has to share two cores with the server."""

import asyncio
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

import orjson

LENGTH = re.compile(rb"\r\ncontent-length: (\d+)", re.IGNORECASE)
ETAG = re.compile(rb"\r\netag: ([^\r]+)", re.IGNORECASE)
GAME_EVENT = re.compile(rb"event: game\ndata: (.*)")


@dataclass
class Answer:
    head: bytes
    body: bytes

    @property
    def status(self) -> int:
        return int(self.head[9:12])

    @property
    def etag(self) -> str:
        return cast(re.Match[bytes], ETAG.search(self.head))[1].decode()

    def json(self) -> Any:
        if self.status >= 300:
            raise RuntimeError(f"The server answered {self.status}: {self.body.decode()}")
        return orjson.loads(self.body) if self.body else None


class Connection(asyncio.Protocol):
    """One kept-alive connection of one account, with one request at a time."""

    def __init__(self, token: str) -> None:
        self.headers = f"Host: localhost\r\nAuthorization: Bearer {token}\r\n"
        self.received = b""
        self.answer: asyncio.Future[Answer] | None = None

    async def open(self, port: int) -> None:
        self.port, loop = port, asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)

    def close(self) -> None:
        self.transport.close()

    async def send(self, method: str, route: str, body: Any = None, etag: str = "") -> Answer:
        if self.transport.is_closing():  # the server ends a connection that stays idle
            await self.open(self.port)
        content = "" if body is None else json.dumps(body)
        headers = self.headers + (f"If-None-Match: {etag}\r\n" if etag else "")
        if content:
            headers += f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n"
        self.answer = asyncio.get_running_loop().create_future()
        self.transport.write(f"{method} /api/v1{route} HTTP/1.1\r\n{headers}\r\n{content}".encode())
        return await self.answer

    async def call(self, method: str, route: str, body: Any = None) -> Any:
        return (await self.send(method, route, body)).json()

    def data_received(self, data: bytes) -> None:
        self.received += data
        head, ended, body = self.received.partition(b"\r\n\r\n")
        length = LENGTH.search(head)
        if ended and self.answer and (head[9:12] == b"304" or len(body) >= _number(length)):
            self.received = b""
            self.answer.set_result(Answer(head, body))

    def connection_lost(self, error: Exception | None) -> None:
        if self.answer and not self.answer.done():
            self.answer.set_exception(ConnectionError("The server hung up."))


class Stream(Connection):
    """The event stream of one account."""

    def __init__(self, token: str, route: str, on_game: Callable[[Any], None]) -> None:
        super().__init__(token)
        self.route, self.on_game = route, on_game

    async def open(self, port: int) -> None:
        await super().open(port)
        if (answer := await self.send("GET", self.route)).status != 200:
            raise RuntimeError(f"The stream was refused with {answer.status}.")

    def data_received(self, data: bytes) -> None:
        if self.answer and not self.answer.done():
            self.answer.set_result(Answer(data, b""))
        events, _, self.received = (self.received + data).rpartition(b"\n\n")
        for found in GAME_EVENT.findall(events):
            self.on_game(orjson.loads(found))


def _number(found: re.Match[bytes] | None) -> int:
    return int(found[1]) if found else 0
