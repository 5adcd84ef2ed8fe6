"""Faults of Redis, and of the tasks in it. They follow the pattern of `drill.faults`."""

import json
import signal
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

from core.queue import BROKER_REST_SECONDS
from drill.stage import Stage
from drill.task_events import counting_runs

REDIS_STOPPED, REDIS_FROZEN = "Redis stopped", "Redis frozen"
QUEUES = ("celery", "sweep")
COULD_NOT_QUEUE = "Could not queue"


def stop_redis(stage: Stage) -> str:
    return _without_redis(stage, REDIS_STOPPED, stage.stack.redis.kill, stage.stack.redis.start)


def freeze_redis(stage: Stage) -> str:
    return _without_redis(stage, REDIS_FROZEN, stage.stack.redis.freeze, stage.stack.redis.thaw)


def _without_redis(
    stage: Stage, name: str, fail: Callable[[], object], mend: Callable[[], object]
) -> str:
    _wait_until_redis_is_used(stage)
    web = stage.site.web
    failures = web.log.count(COULD_NOT_QUEUE)
    stage.mid_wave()
    with stage.ledger.outage(name):
        fail()
        stage.whole_wave()
        stage.wait(lambda: web.log.count(COULD_NOT_QUEUE) > failures, "queueing to fail")
        stage.wait(lambda: not any(t.permits for t in stage.crowd.tables), "the first wave")
    mend()
    stage.broker_is_tried_from = time.monotonic() + BROKER_REST_SECONDS
    seconds = [answer.seconds for answer in stage.ledger.during[name] if answer.is_move]
    return f"queueing failed; the slowest of {len(seconds)} moves took {max(seconds):.2f} s"


def flush_redis(stage: Stage) -> str:
    with _backlog(stage) as messages:
        stage.stack.redis.client.flushall()
    stage.wave()
    return f"{len(messages['celery'])} queued tasks were lost"


def deliver_twice(stage: Stage) -> str:
    """Twins lie side by side and so run at once. A third copy comes when the games have gone on."""
    redis = stage.stack.redis.client
    with counting_runs(stage.stack.redis) as runs:
        with _backlog(stage) as messages:
            for queue, message in _each(messages):
                redis.linsert(queue, "BEFORE", message, _redelivered(message))
        stage.whole_wave()
        stage.settle()
        for queue, message in _each(messages):
            redis.lpush(queue, _redelivered(message))
        # Not the sweeps, which expire.
        tasks = [json.loads(message)["headers"]["id"] for message in messages["celery"]]
        stage.wait(lambda: all(runs()[task] >= 3 for task in tasks), "every copy to run")
    return f"{len(tasks)} tasks ran twice in a row, and once more later"


@contextmanager
def _backlog(stage: Stage) -> Iterator[dict[str, list[bytes]]]:
    """The tasks of a wave, by queue, which the worker is kept from taking while this lasts."""
    _wait_until_redis_is_used(stage)
    redis = stage.stack.redis.client
    # Only the process that takes tasks: those that run them may be holding a game's lock.
    taker = stage.stack.worker.child
    taker.send_signal(signal.SIGSTOP)
    try:
        # A taker that was waiting gets one last task. It has had it once a sweep stays queued.
        stage.wait(lambda: redis.llen("sweep"), "the worker to stop taking tasks")
        stage.whole_wave()
        stage.wait(lambda: redis.llen("celery"), "tasks to pile up")
        yield {queue: cast(list[bytes], redis.lrange(queue, 0, -1)) for queue in QUEUES}
    finally:
        taker.send_signal(signal.SIGCONT)


def _each(messages: dict[str, list[bytes]]) -> list[tuple[str, str]]:
    return [(queue, message.decode()) for queue in messages for message in messages[queue]]


def _redelivered(message: str) -> str:
    """The same task, with its id, as another delivery."""
    copy = json.loads(message)
    copy["properties"]["delivery_tag"] = str(uuid.uuid4())
    return json.dumps(copy)


def _wait_until_redis_is_used(stage: Stage) -> None:
    time.sleep(max(0, stage.broker_is_tried_from - time.monotonic()))
