"""What idle streams cost a serving process."""

import os
import resource
import socket
import statistics
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from benchmarks import site
from benchmarks.findings import Finding, at_most
from tests.services.player import start_game
from tests.services.site import Server, Stack

STREAMS = 20_000
# Files that a serving process needs beside its streams.
OTHER_FILES = 100
MOST_MEGABYTES, MOST_THREADS, MOST_SLOWING = 600, 20, 1.25
# Longer than the 15 seconds between keep-alives, so that their work is in the figures.
SECONDS = 16


@dataclass(frozen=True)
class Sample:
    """The serving process, after reading a game's view over and over."""

    megabytes: float
    threads: int
    connections: int
    median_ms: float
    p99_ms: float
    cpu_ms: float  # per read; it depends less than the others on what else the machine is doing


@dataclass(frozen=True)
class Result:
    setup: str
    streams: int
    without: Sample
    with_streams: Sample

    def added(self, figure: str) -> float:
        return float(getattr(self.with_streams, figure) - getattr(self.without, figure))

    def findings(self) -> Iterator[Finding]:
        before, after = self.without, self.with_streams
        yield Finding(
            str(self), self.added("threads") < MOST_THREADS and self.added("connections") <= 0
        )
        yield at_most("The whole process, in MB", after.megabytes, MOST_MEGABYTES)
        yield at_most(
            "The median view by that without", after.median_ms / before.median_ms, MOST_SLOWING
        )

    def __str__(self) -> str:
        before, after = self.without, self.with_streams
        return (
            f"{self.setup}, {self.streams} idle streams: {self.added('megabytes'):+.1f} MB,"
            f" {self.added('threads'):+.0f} threads, {self.added('connections'):+.0f} database"
            f" connections. Reading a view, without and with them:"
            f" median {before.median_ms:.2f} and {after.median_ms:.2f} ms,"
            f" p99 {before.p99_ms:.2f} and {after.p99_ms:.2f} ms,"
            f" server CPU {before.cpu_ms:.2f} and {after.cpu_ms:.2f} ms."
        )


def run(folder: Path, options: Namespace) -> Iterator[Finding]:
    """On an embedded server, and then on one with PostgreSQL and Redis."""
    streams, seconds = (20, 0.5) if options.tiny else (STREAMS, SECONDS)
    _allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most < streams + OTHER_FILES:
        streams = most - OTHER_FILES
        yield Finding(f"A process may have {most} files here, so only {streams} streams fit.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (streams + OTHER_FILES, most))
    with site.embedded(folder / "embedded") as server:
        samples = _measure(server, lambda: _sqlite_connections(server), streams, seconds)
    yield from Result("Embedded", streams, *samples).findings()
    with Stack(folder, **site.SETTINGS) as stack:
        samples = _measure(stack.web, lambda: _postgres_connections(stack), streams, seconds)
    yield from Result("With Redis", streams, *samples).findings()


def _measure(
    server: Server, connections: Callable[[], int], streams: int, seconds: float
) -> tuple[Sample, Sample]:
    tokens = site.inside(server, "listeners", streams)
    player = server.player()
    game = start_game([player], bots=["random"])

    def read_for(duration: float) -> list[float]:
        return _read_times(server, f"/api/v1/games/{game}", player.token, duration)

    def sample() -> Sample:
        used = site.cpu_seconds(server)
        times = read_for(seconds)
        cpu = (site.cpu_seconds(server) - used) * 1000 / len(times)
        megabytes = site.resident_mb(server)
        threads = len(os.listdir(f"/proc/{server.child.pid}/task"))
        percentiles = statistics.quantiles(times, n=100)
        return Sample(megabytes, threads, connections(), percentiles[49], percentiles[98], cpu)

    # Request threads and their connections are made on demand, and are no cost of streams.
    with ThreadPoolExecutor(16) as readers:
        list(readers.map(read_for, [2] * 16))
    without = sample()
    if not without.connections:
        raise RuntimeError("The server's database connections cannot be counted here.")
    with _listening(server, tokens):
        return without, sample()


def _read_times(server: Server, path: str, token: str, seconds: float) -> list[float]:
    connection, times = HTTPConnection("127.0.0.1", server.port), []
    ends = time.perf_counter() + seconds
    while (started := time.perf_counter()) < ends:
        connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
        response = connection.getresponse()
        response.read()
        times.append((time.perf_counter() - started) * 1000)
        if response.status != 200:
            raise RuntimeError(f"Reading the view answered {response.status}.")
    connection.close()
    return times


@contextmanager
def _listening(server: Server, tokens: list[str]) -> Iterator[None]:
    """A stream for each token. The figures would flatter if one ended early."""
    with ExitStack() as held:
        streams = [held.enter_context(_open_stream(server, token)) for token in tokens]
        yield
        if ended := sum(map(_has_ended, streams)):
            raise RuntimeError(f"{ended} streams ended before their time.")


def _open_stream(server: Server, token: str) -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    headers = f"Host: take6\r\nAuthorization: Bearer {token}\r\n"
    stream.sendall(f"GET /api/v1/stream?views=true HTTP/1.1\r\n{headers}\r\n".encode())
    if not (answer := stream.recv(4096)).startswith(b"HTTP/1.1 200"):
        raise RuntimeError(f"A stream was refused: {answer!r}")
    return stream


def _has_ended(stream: socket.socket) -> bool:
    stream.setblocking(False)
    with suppress(BlockingIOError):
        while (data := stream.recv(4096)) and not data.endswith(b"0\r\n\r\n"):
            pass
        return True
    return False


def _sqlite_connections(server: Server) -> int:
    """Each has the write-ahead log open."""
    files = Path(f"/proc/{server.child.pid}/fd").iterdir()
    return sum(file.resolve().name.endswith("-wal") for file in files)


def _postgres_connections(stack: Stack) -> int:
    """Those of the serving process: the worker's come and go with its tasks."""
    own = {file.resolve().name for file in Path(f"/proc/{stack.web.child.pid}/fd").iterdir()}
    rows = map(str.split, Path("/proc/net/tcp").read_text().splitlines()[1:])
    remote = f":{stack.postgres.port:04X}"
    return sum(row[2].endswith(remote) and f"socket:[{row[9]}]" in own for row in rows)
