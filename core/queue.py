"""Queueing a Celery task, with or without a broker.

A queued task is only a hint: what is due is in the database, where the sweep finds whatever a
lost hint leaves undone. So queueing never raises and never waits long.

Work that can come in floods is given a place in one of `core.lines`. It is done in short slices,
and every other task goes before the next slice.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import cycle
from typing import Any
from uuid import uuid4

from celery import current_app, shared_task
from django.conf import settings
from django.core.signals import request_finished, request_started
from django.db import transaction

from core import threads
from core.lines import Call, Line, MemoryLines, Place, RedisLines

logger = logging.getLogger(__name__)

THREADS = 4
BROKER_REST_SECONDS = 5
QUEUE = "celery"
SERVE_LINES = "core.serve_lines"
# On Redis, a worker takes a message of this priority only when no plain one waits in any queue.
LOW_PRIORITY = 6
# Where Celery keeps those messages, and how many of them are enough to keep every worker busy.
LOW_PRIORITY_KEY = f"{QUEUE}\x06\x16{LOW_PRIORITY}"
ENOUGH_QUEUED = 8
SLICE_SECONDS = 0.03
# An embedded server that is never idle still gives the lines a slice this often.
LONGEST_PAUSE_SECONDS = 0.03

_embedded: "_Embedded | None" = None
_inline = threading.local()
_slice = threading.local()
_broker_rests_until = 0.0
# For each turn, the order in which the lines are asked. Every fourth is for the other two.
_USUAL = [(Line.AWAITED, Line.UNATTENDED, Line.OVERDUE)] * 3
_OVERDUE_FIRST = (Line.OVERDUE, Line.UNATTENDED, Line.AWAITED)
_UNATTENDED_FIRST = (Line.UNATTENDED, Line.OVERDUE, Line.AWAITED)
_turns = cycle([*_USUAL, _OVERDUE_FIRST, *_USUAL, _UNATTENDED_FIRST])


def enqueue(task: str, *args: str | int, place: Place | None = None) -> None:
    """Run the task of this name once the current transaction has committed."""
    enqueue_all([Call(task, args, place)])


def enqueue_all(calls: Sequence[Call]) -> None:
    """Those with a place in a line take one round trip together."""
    transaction.on_commit(lambda: _dispatch(*calls))


# Unacknowledged while it runs, so that a busy worker fetches no more slices ahead of other tasks.
@shared_task(name=SERVE_LINES, acks_late=True)
def serve_lines() -> None:
    if _serve_a_slice(RedisLines(_redis())):
        _call_workers(1)


@contextmanager
def embedded_workers() -> Iterator[None]:
    """While this lasts, tasks run on threads of this process."""
    global _embedded
    threads.allow()
    _embedded = _Embedded()
    try:
        yield
    finally:
        _embedded.stop()
        threads.finish()
        _embedded = None


class _Embedded:
    """The lines get one thread, which pauses for requests and for other tasks.

    All of them share the interpreter, and SQLite's write lock, which is not given out in order:
    a thread that takes it again at once could keep a sleeping one from ever having it.
    """

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="task")
        self._lines = MemoryLines()
        self._has_calls = threading.Event()
        self._is_stopping = False
        self._ahead: set[object] = set()
        self._none_ahead = threading.Condition()
        request_started.connect(self._request_started)
        request_finished.connect(self._request_finished)
        threads.start(self._serve_lines, "lines")

    def submit(self, call: Call) -> None:
        if call.place:
            self._lines.add(call.place, call)
            self._has_calls.set()
            return
        with suppress(RuntimeError):  # shutting down
            running = self._pool.submit(_run_on_thread, call)
            self._ahead.add(running)
            running.add_done_callback(self._leave)

    def stop(self) -> None:
        request_started.disconnect(self._request_started)
        request_finished.disconnect(self._request_finished)
        self._is_stopping = True
        self._has_calls.set()
        self._pool.shutdown(cancel_futures=True)

    def _serve_lines(self) -> None:
        while not self._is_stopping:
            self._has_calls.wait()
            self._has_calls.clear()
            with self._none_ahead:
                self._none_ahead.wait_for(lambda: not self._ahead, LONGEST_PAUSE_SECONDS)
            if _serve_a_slice(self._lines):
                self._has_calls.set()

    def _request_started(self, **_: Any) -> None:
        self._ahead.add(threading.current_thread())

    def _request_finished(self, **_: Any) -> None:
        self._leave(threading.current_thread())

    def _leave(self, work: object) -> None:
        with self._none_ahead:
            self._ahead.discard(work)
            self._none_ahead.notify()


def _serve_a_slice(lines: MemoryLines | RedisLines) -> bool:
    """Whether more may be waiting."""
    ends = time.monotonic() + SLICE_SECONDS
    while call := _next_in(lines):
        _run_with_sequels(call)
        if time.monotonic() >= ends:
            return True
    return False


def _run_with_sequels(call: Call) -> None:
    """The short tasks that it queues count against its slice, or a flood would crowd the queue."""
    sequels: list[Call] = []
    _slice.sequels = sequels
    try:
        _run_on_thread(call)
    finally:
        del _slice.sequels
    for sequel in sequels:
        _run_on_thread(sequel)


def _next_in(lines: MemoryLines | RedisLines) -> Call | None:
    return next(filter(None, map(lines.take, next(_turns))), None)


def _dispatch(*calls: Call) -> None:
    if hasattr(_slice, "sequels"):
        _slice.sequels += [call for call in calls if not call.place]
        calls = tuple(call for call in calls if call.place)
    if settings.REDIS_URL:
        _send(calls)
        return
    for call in calls:
        if embedded := _embedded:
            embedded.submit(call)
        else:
            _run_inline(call)


def _send(calls: Sequence[Call]) -> None:
    global _broker_rests_until
    if time.monotonic() < _broker_rests_until:
        return
    try:
        for call in calls:
            if not call.place:
                _publish(call)
        if placed := [(call.place, call) for call in calls if call.place]:
            with _redis().pipeline(transaction=False) as together:
                for place, call in placed:
                    RedisLines(together).add(place, call)
                together.execute()
            _call_workers(len(placed))
    except Exception as error:
        # Without a rest, every request would sit out the same timeout.
        _broker_rests_until = time.monotonic() + BROKER_REST_SECONDS
        logger.warning("Could not queue %s, so the sweep will: %s", calls[0].task, error)


def _call_workers(count: int) -> None:
    for _ in range(min(count, ENOUGH_QUEUED - _redis().llen(LOW_PRIORITY_KEY))):
        _publish(Call(SERVE_LINES), LOW_PRIORITY)


def _publish(call: Call, priority: int = 0) -> None:
    """What Celery's message protocol requires, and no more: `send_task` takes twice as long."""
    pk = str(uuid4())
    family = {"root_id": pk, "parent_id": None, "group": None}
    headers = {"lang": "py", "task": call.task, "id": pk, **family}
    with current_app.producer_or_acquire() as producer:
        producer.publish(
            (call.args, {}, None), QUEUE, priority=priority, headers=headers, correlation_id=pk
        )


def _redis() -> Any:
    """Celery's own client, with its timeouts and certificates. Threads may share it."""
    with current_app.producer_or_acquire() as producer:
        return producer.channel.client


def _run_on_thread(call: Call) -> None:
    threads.check_connection()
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
        current_app.tasks[call.task](*call.args)
    except Exception:
        logger.exception("The task %s failed", call.task)
