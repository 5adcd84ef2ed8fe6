"""Several serving processes on one port, which the kernel shares out among them."""

import logging
import multiprocessing
import os
import signal
import threading
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from take6_project.server.process import STOP_SIGNALS, Options, serve

logger = logging.getLogger(__name__)

RESPAWN_PAUSE_SECONDS = 1


def supervise(options: Options, count: int) -> None:
    """Keep `count` processes serving until a signal says stop."""
    stop = threading.Event()
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: stop.set())
    workers = [_spawn(options) for _ in range(count)]
    while not stop.is_set():
        ended = wait([worker.sentinel for worker in workers], timeout=0.2)
        if ended and not stop.wait(RESPAWN_PAUSE_SECONDS):
            logger.error("A serving process died, and is replaced")
            workers = [worker if worker.is_alive() else _spawn(options) for worker in workers]
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join()


def _spawn(options: Options) -> BaseProcess:
    worker = multiprocessing.get_context("fork").Process(target=_work, args=(options,))
    worker.start()
    return worker


def _work(options: Options) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_die_with_supervisor, daemon=True).start()
    serve(options)


def _die_with_supervisor() -> None:
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
