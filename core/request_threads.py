"""The threads on which Django works for the event loop."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class RequestThreads:
    """A pool that starts its threads as they are needed, since each keeps a database connection.

    Through a ThreadPoolExecutor, each request would take two futures and their locks.
    """

    def __init__(self, most: int) -> None:
        self._most = most
        self._threads: list[threading.Thread] = []
        # None ends a thread.
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        # One entry for each job that waits or runs: a counter that needs no lock.
        self._unfinished: deque[None] = deque()
        self._starting = threading.Lock()

    def run(self, work: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        """For the event loop. The work is done even if nobody waits for it any more."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()

        def job() -> None:
            outcome = self._attempt(partial(work, *arguments))
            with suppress(RuntimeError):  # the loop has closed
                future.get_loop().call_soon_threadsafe(_settle, future, *outcome)

        self._unfinished.append(None)
        self._jobs.put(job)
        if len(self._threads) < min(self._most, len(self._unfinished)):
            self._start_thread()
        return future

    def stop(self, wait: bool = True) -> None:
        """The work in hand is finished, and what waits is dropped."""
        with suppress(Empty):
            while True:
                self._jobs.get_nowait()
        for _thread in self._threads:
            self._jobs.put(None)
        for thread in self._threads if wait else ():
            thread.join()

    def _start_thread(self) -> None:
        with self._starting:
            if (count := len(self._threads)) < self._most:
                thread = threading.Thread(target=self._serve, name=f"request_{count}", daemon=True)
                thread.start()
                self._threads.append(thread)

    def _serve(self) -> None:
        while job := self._jobs.get():
            job()
            del job  # with its request and its answer

    def _attempt(self, work: Callable[[], T]) -> tuple[T | None, BaseException | None]:
        try:
            return work(), None
        except BaseException as error:
            return None, error
        finally:
            self._unfinished.pop()


def _settle(future: asyncio.Future[Any], result: Any, error: BaseException | None) -> None:
    if future.cancelled():
        return
    if error is None:
        future.set_result(result)
    else:
        future.set_exception(error)
