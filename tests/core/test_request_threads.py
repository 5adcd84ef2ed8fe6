"""The server's pool of threads."""

import asyncio
import threading

import pytest

from core.request_threads import RequestThreads


@pytest.fixture
def threads():
    pool = RequestThreads(2)
    yield pool
    pool.stop()


def test_one_request_at_a_time_takes_one_thread(threads):
    async def ask():
        return {await threads.run(threading.get_ident) for _ in range(20)}

    (used,) = asyncio.run(ask())
    assert used != threading.get_ident()


def test_requests_run_side_by_side_on_no_more_threads_than_allowed(threads):
    both = threading.Barrier(2, timeout=30)

    def meet():
        both.wait()
        return threading.get_ident()

    async def ask():
        return await asyncio.gather(*(threads.run(meet) for _ in range(6)))

    assert len(set(asyncio.run(ask()))) == 2


def test_an_error_reaches_whoever_waits_and_the_thread_goes_on(threads):
    async def ask():
        with pytest.raises(ValueError, match="six"):
            await threads.run(int, "six")
        return await threads.run(int, "6")

    assert asyncio.run(ask()) == 6


def test_a_stop_finishes_the_work_in_hand_and_drops_what_waits():
    threads, started, released, done = RequestThreads(1), threading.Event(), threading.Event(), []

    def outlast_the_loop():
        started.set()
        released.wait(30)
        done.append("in hand")

    async def ask():
        threads.run(outlast_the_loop)
        threads.run(done.append, "waiting")

    asyncio.run(ask())
    started.wait(30)
    threads.stop(wait=False)
    released.set()
    threads.stop()
    assert done == ["in hand"]
