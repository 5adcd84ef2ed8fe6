"""Requests to addresses that users supply, under the rule of `core.destinations`.

This uses `http.client` on a socket of its own. A higher-level client would look the name up a
second time, read proxy variables, and time each read instead of the whole request.
"""

import http.client
import io
import socket
import ssl
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from ipaddress import ip_address
from typing import Any, cast

import requests.certs
from django.conf import settings

from core.destinations import Address, Destination, Unreachable, parse, permitted
from core.problems import INVALID

SECONDS = 10.0
LOOKUP_SECONDS = 3.0
# How long one address may take to accept, when the host has another to try.
CONNECT_SECONDS = 3.0
MAX_BODY_BYTES = 4096
MAX_ANSWER_BYTES = 64 * 1024


@dataclass(frozen=True)
class Answer:
    status: int
    # Names are in lower case.
    headers: dict[str, str]
    # At most MAX_BODY_BYTES, and empty if it did not arrive in time.
    body: bytes


def check(url: str) -> str:
    """For when a user supplies `url`: its clean form, or raise Unreachable.

    A name server that does not answer is no reason to refuse, since `post` checks again.
    """
    destination = parse(url)
    try:
        _checked_addresses(destination, LOOKUP_SECONDS)
    except Unreachable as error:
        if error.code != "lookup_failed":
            raise
        if not destination.secure:
            raise Unreachable("not_https") from None
    return destination.url


def check_field(url: str, pointer: str) -> str:
    """The same for a field of a request, which a refusal blames."""
    try:
        return check(url)
    except Unreachable as refusal:
        raise INVALID.at(pointer, refusal.reason) from None


def post(url: str, body: bytes, headers: Mapping[str, str], seconds: float = SECONDS) -> Answer:
    """POST `body` and return the answer, a redirect too, within `seconds`. Or raise Unreachable."""
    deadline = time.monotonic() + seconds
    destination = parse(url)
    addresses = _checked_addresses(destination, seconds)
    try:
        with _connect(addresses, destination.port, deadline) as plain:
            if not destination.secure:
                return _exchange(plain, destination, body, headers, deadline)
            plain.settimeout(_left(deadline))
            with tls_context().wrap_socket(plain, server_hostname=destination.host) as secured:
                return _exchange(secured, destination, body, headers, deadline)
    # The causes are dropped because their text can quote the URL.
    except TimeoutError:
        raise Unreachable("timeout") from None
    except ssl.SSLError:
        raise Unreachable("tls") from None
    except OSError:
        raise Unreachable("no_connection") from None
    except http.client.HTTPException:
        raise Unreachable("bad_answer") from None


def try_post(url: str, body: bytes, headers: Mapping[str, str]) -> Answer | Unreachable:
    """For a caller that hands the outcome to another thread, a failure too."""
    try:
        return post(url, body, headers)
    except Unreachable as error:
        return error


def resolve(host: str) -> list[Address]:
    """The addresses of a name, or none if it does not exist. Raises OSError if that is unknown."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except socket.gaierror as error:
        if error.errno == socket.EAI_AGAIN:
            raise
        return []
    return list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))


@cache
def tls_context() -> ssl.SSLContext:
    """Trusts the system's authorities, and those that `requests` brings for systems with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(requests.certs.where())  # type: ignore[attr-defined]
    return context


def _checked_addresses(destination: Destination, seconds: float) -> list[Address]:
    networks = settings.TAKE6_WEBHOOK_NETWORKS
    if not destination.secure and not networks:
        raise Unreachable("not_https")
    literal = destination.literal
    addresses = [literal] if literal else _resolve_within(destination.host, seconds)
    return permitted(destination, addresses, networks)


def _resolve_within(host: str, seconds: float) -> list[Address]:
    # The system's resolver takes no timeout, so it runs on a thread that can be left behind.
    result: Future[list[Address]] = Future()

    def look_up() -> None:
        try:
            result.set_result(resolve(host))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=look_up, name="lookup", daemon=True).start()
    try:
        return result.result(seconds)
    except OSError:
        raise Unreachable("lookup_failed") from None


def _left(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise TimeoutError
    return seconds


def _connect(addresses: list[Address], port: int, deadline: float) -> socket.socket:
    for address in addresses[:-1]:
        with suppress(OSError):
            seconds = min(CONNECT_SECONDS, _left(deadline))
            return socket.create_connection((str(address), port), seconds)
    return socket.create_connection((str(addresses[-1]), port), _left(deadline))


class _Wire(io.RawIOBase):
    """A socket as `http.client` uses it, with one deadline and one size limit for all reads."""

    def __init__(self, connected: socket.socket, deadline: float) -> None:
        self.connected = connected
        self.deadline = deadline
        self.received = 0

    def sendall(self, data: bytes) -> None:
        self.connected.settimeout(_left(self.deadline))
        self.connected.sendall(data)

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self.received >= MAX_ANSWER_BYTES:
            raise http.client.HTTPException
        self.connected.settimeout(_left(self.deadline))
        count = self.connected.recv_into(buffer)
        self.received += count
        return count

    def close(self) -> None:
        """`http.client` closes before the body is read. The socket is closed by `post`."""


def _exchange(
    connected: socket.socket,
    destination: Destination,
    body: bytes,
    headers: Mapping[str, str],
    deadline: float,
) -> Answer:
    connection = http.client.HTTPConnection(destination.host, destination.port)
    connection.auto_open = False
    connection.sock = cast(socket.socket, _Wire(connected, deadline))
    own = {"Host": destination.authority, "User-Agent": "take6-by-mail", "Connection": "close"}
    connection.request("POST", destination.target, body, {**headers, **own})
    with connection.getresponse() as response:
        start = b""
        # The status is the answer, whatever becomes of the body.
        with suppress(OSError, ValueError, http.client.HTTPException):
            start = response.read(MAX_BODY_BYTES)
        received = {name.lower(): value for name, value in response.getheaders()}
        return Answer(response.status, received, start[:MAX_BODY_BYTES])
