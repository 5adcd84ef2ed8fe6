"""Queueing a Celery task, with or without a broker.

A queued task is only a hint: what is due is in the database, where the sweep finds whatever a
lost hint leaves undone. So queueing never raises and never waits long.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from celery import current_app
from django.conf import settings
from django.db import close_old_connections, transaction

logger = logging.getLogger(__name__)

THREADS = 4
BROKER_REST_SECONDS = 5

Call = tuple[str, tuple[str | int, ...]]

_threads: ThreadPoolExecutor | None = None
_inline = threading.local()
_broker_rests_until = 0.0


def enqueue(task: str, *args: str | int) -> None:
    """Run the task of this name once the current transaction has committed."""
    transaction.on_commit(lambda: _dispatch((task, args)))


@contextmanager
def embedded_workers() -> Iterator[None]:
    """While this lasts, tasks run on threads of this process."""
    global _threads
    _threads = ThreadPoolExecutor(THREADS, thread_name_prefix="task")
    try:
        yield
    finally:
        _threads.shutdown(cancel_futures=True)
        _threads = None


def _dispatch(call: Call) -> None:
    if settings.REDIS_URL:
        _send(call)
    elif _threads is not None:
        with suppress(RuntimeError):  # shutting down
            _threads.submit(_run_on_thread, call)
    else:
        _run_inline(call)


def _send(call: Call) -> None:
    global _broker_rests_until
    if time.monotonic() < _broker_rests_until:
        return
    try:
        current_app.send_task(call[0], call[1], retry=False)
    except Exception as error:
        # Without a rest, every request would sit out the same timeout.
        _broker_rests_until = time.monotonic() + BROKER_REST_SECONDS
        logger.warning("Could not queue %s, so the sweep will: %s", call[0], error)


def _run_on_thread(call: Call) -> None:
    close_old_connections()
    _run(call)


def _run_inline(call: Call) -> None:
    """One task after the other, even when tasks queue tasks, so that the stack stays flat."""
    waiting: deque[Call] = vars(_inline).setdefault("waiting", deque())
    waiting.append(call)
    if len(waiting) > 1:
        return
    try:
        while waiting:
            _run(waiting[0])
            waiting.popleft()
    finally:
        waiting.clear()


def _run(call: Call) -> None:
    try:
        current_app.tasks[call[0]](*call[1])
    except Exception:
        logger.exception("The task %s failed", call[0])
