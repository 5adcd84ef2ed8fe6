"""Threads for work that waits on other people's servers, so that it holds no worker."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from django.db import Error as DatabaseError
from django.db import close_old_connections, connection

logger = logging.getLogger(__name__)

GRACE_SECONDS = 30
# After each query a thread waits this long for one that computes. Python's default is 5 ms.
SWITCH_SECONDS = 0.0005
# Short enough for mail to keep its pace beside bots that never rest.
GIVE_WAY_SECONDS = 0.05
# So many threads stay for the next work, or each lone mail would open a database connection.
MOST_IDLE = 2
# Further ones stay for a while, since a new connection costs as much as several mails.
LINGER_SECONDS = 60

Job = tuple[Callable[[], None], str]

# Once this is set, a thread finishes what it has in hand and returns.
stopping = threading.Event()

_are_allowed = False
_counting = threading.Lock()
_busy = 0
# What is put into one of these goes to the thread that waits on it. None ends that thread.
_idle: list[SimpleQueue[Job | None]] = []
_first: set[threading.Thread] = set()
_none_first = threading.Condition()


def allow() -> None:
    """For a process that lasts, and that calls `finish` before it ends."""
    global _are_allowed
    _are_allowed = True
    stopping.clear()
    sys.setswitchinterval(SWITCH_SECONDS)


def are_allowed() -> bool:
    return _are_allowed


def start(work: Callable[[], None], name: str) -> None:
    """A management command would end before the thread, so there the work is done at once."""
    global _busy
    if not _are_allowed:
        work()
        return
    with _counting:
        if _idle:
            _idle.pop().put((work, name))
        else:
            threading.Thread(target=_serve, args=((work, name),), daemon=True).start()
        _busy += 1


@contextmanager
def going_first() -> Iterator[None]:
    """For NumPy, which lets go of the interpreter at each call, and then waits to get it back."""
    _first.add(threading.current_thread())
    try:
        yield
    finally:
        with _none_first:
            _first.discard(threading.current_thread())
            _none_first.notify_all()


def give_way() -> None:
    with _none_first:
        _none_first.wait_for(lambda: not _first, GIVE_WAY_SECONDS)


def check_connection() -> None:
    """For a thread that keeps its database connection from one piece of work to the next."""
    with suppress(DatabaseError):  # the work will meet it too, and log it
        close_old_connections()


def finish() -> None:
    global _are_allowed
    stopping.set()
    give_up_at = time.monotonic() + GRACE_SECONDS
    while _busy and time.monotonic() < give_up_at:
        time.sleep(0.01)
    with _counting:
        while _idle:
            _idle.pop().put(None)
    if not _busy:
        _are_allowed = False
        stopping.clear()


def _serve(job: Job | None) -> None:
    global _busy
    inbox: SimpleQueue[Job | None] = SimpleQueue()
    while job:
        _run(*job)
        with _counting:
            _busy -= 1
            _idle.append(inbox)
        job = _next_job(inbox)
    connection.close()


def _next_job(inbox: SimpleQueue[Job | None]) -> Job | None:
    with suppress(Empty):
        return inbox.get(timeout=LINGER_SECONDS)
    with _counting:
        if inbox in _idle and len(_idle) > MOST_IDLE:
            _idle.remove(inbox)
            return None
    return inbox.get()


def _run(work: Callable[[], None], name: str) -> None:
    threading.current_thread().name = name
    check_connection()
    try:
        work()
    except Exception:
        logger.exception("The thread %s failed", name)
