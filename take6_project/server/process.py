"""One serving process, from its start to a clean stop."""

import asyncio
import os
import signal
import socket
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any

import uvloop
from django.conf import settings
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.embed import Server

from core import pruning
from core.queue import embedded_workers
from core.request_threads import RequestThreads
from take6_project import heap, sweep, warming
from take6_project.monitoring import pulse, requests
from take6_project.server.app import Application

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
GRACE_SECONDS = 5
# For all the headers of a request, however they trickle.
HEADER_SECONDS = 30
MOST_CONNECTIONS = 23_000
UNSENT_BYTES = 8192
# A Python that was built against old headers lacks the name of Linux's number.
TCP_NOTSENT_LOWAT = getattr(socket, "TCP_NOTSENT_LOWAT", 25)
# Granian's lines join ours.
GRANIAN_LOGGING: dict[str, object] = {"handlers": {}, "loggers": {"_granian": {}}}


@dataclass(frozen=True)
class Options:
    address: str
    port: int
    threads: int


class _Server(Server):
    def _init_shared_socket(self) -> None:
        """Connections inherit this limit. Without it, the kernel would take megabytes of stale
        views from a stream whose client reads slowly.
        """
        super()._init_shared_socket()  # type: ignore[no-untyped-call]
        built: Any = self._ssp.build() if self._ssp else self._shd
        self._shd, self._ssp = built, None
        with socket.socket(fileno=os.dup(built.get_fd())) as listening, suppress(OSError):
            listening.setsockopt(socket.IPPROTO_TCP, TCP_NOTSENT_LOWAT, UNSENT_BYTES)


def serve(options: Options) -> None:
    heap.share_between_threads()
    with ExitStack() as running:
        if settings.REDIS_URL:
            running.enter_context(requests.sharing_latencies())
        else:
            warming.warm_up()
            running.enter_context(embedded_workers())
            running.enter_context(sweep.embedded_schedule())
            running.callback(pruning.stopping.set)
        threads = RequestThreads(options.threads)
        running.callback(threads.stop)
        app = Application(threads)
        heap.settle()
        uvloop.run(_serve_until_signal(app, options))


async def _serve_until_signal(app: Application, options: Options) -> None:
    # Embedded, so that no child process can outlive this one and keep the port.
    server = _Server(
        app,
        address=options.address,
        port=options.port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=HEADER_SECONDS * 1000),
        websockets=False,
        backlog=2048,
        backpressure=MOST_CONNECTIONS,
        log_level=LogLevels.error,
        log_dictconfig=GRANIAN_LOGGING,
    )

    loop = asyncio.get_running_loop()

    def stop() -> None:
        # make and uv pass on a signal that has already reached this process with its group.
        for number in STOP_SIGNALS:
            loop.remove_signal_handler(number)
            signal.signal(number, signal.SIG_IGN)
        app.stopping.set()
        server.stop()  # type: ignore[no-untyped-call]

    for number in STOP_SIGNALS:
        loop.add_signal_handler(number, stop)
    beating = asyncio.create_task(pulse.keep_beating(app.django.threads))
    await server.serve()
    beating.cancel()
    if not app.stopping.is_set():
        raise SystemExit("take6: the web server stopped unexpectedly.")
    give_up_at = time.monotonic() + GRACE_SECONDS
    while app.in_flight and time.monotonic() < give_up_at:
        await asyncio.sleep(0.02)
