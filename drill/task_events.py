"""The worker's own word on which tasks it ran."""

import base64
import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from celery import Celery

from tests.services.redis import Redis

REPLY_SECONDS = 60


@contextmanager
def counting_runs(redis: Redis) -> Iterator[Callable[[], Counter[str]]]:
    """Gives a function that says how often each task, by its id, has succeeded since."""
    runs: Counter[str] = Counter()

    def count() -> Counter[str]:
        while published := listener.get_message():
            if published["type"] == "pmessage":
                body = json.loads(base64.b64decode(json.loads(published["data"])["body"]))
                events = body if isinstance(body, list) else [body]
                runs.update(event["uuid"] for event in events if event["type"] == "task-succeeded")
        return runs

    # Celery's own receiver would need a thread, to be listening before the tasks run.
    listener = redis.client.pubsub()
    with listener, Celery(broker=redis.url, set_as_current=False) as app:
        listener.psubscribe("*celeryev*")
        app.control.enable_events(reply=True, limit=1, timeout=REPLY_SECONDS)
        yield count
        app.control.disable_events()
