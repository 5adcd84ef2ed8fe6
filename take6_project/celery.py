"""The Celery app, where `celery -A take6_project` looks for it."""

import sys
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.db import close_old_connections

from core import threads
from core.queue import QUEUE
from take6_project import heap, warming
from take6_project.config.startup import load_settings

SWEEP_QUEUE = "sweep"
PRUNE_SECONDS = 600

load_settings()
# Only the celery command loads that module. With no broker it would wait for a RabbitMQ.
if "celery.bin.celery" in sys.modules and not settings.REDIS_URL:
    sys.exit("take6: REDIS_URL is required for Celery. Without it, take6 serve runs the tasks.")

app = Celery("take6")
app.config_from_object("django.conf:settings", namespace="CELERY")
# Celery's current app is per thread, and requests are served on many.
app.set_default()


def _every(seconds: float, task: str) -> dict[str, Any]:
    # Workers that come back after an outage drop the old messages and sweep once.
    options = {"queue": SWEEP_QUEUE, "expires": seconds + 2, "retry": False}
    return {"task": task, "schedule": seconds, "options": options}


app.conf.update(
    # Workers take from both queues in turn, so a backlog of tasks never starves the sweep.
    task_queues={name: {"exchange": name, "routing_key": name} for name in (QUEUE, SWEEP_QUEUE)},
    beat_schedule={
        "sweep": _every(settings.TAKE6_SWEEP_SECONDS, "take6.sweep"),
        "prune": _every(PRUNE_SECONDS, "take6.prune"),
    },
)


@signals.setup_logging.connect
def _keep_our_logging(**_: Any) -> None:
    """While this signal has a receiver, Celery leaves logging as the settings made it."""


@signals.worker_init.connect
def _warm_up(**_: Any) -> None:
    """Before the fork, so that the processes share it."""
    warming.warm_up()


@signals.worker_before_create_process.connect
def _settle_heap(**_: Any) -> None:
    heap.settle()


@signals.worker_init.connect
def _allow_threads(**_: Any) -> None:
    threads.allow()


@signals.worker_process_shutdown.connect
@signals.worker_shutdown.connect
def _finish_threads(**_: Any) -> None:
    """A mail that is cut off while the server thinks about it would be sent again."""
    threads.finish()


@signals.task_prerun.connect
def _check_database_connection(**_: Any) -> None:
    close_old_connections()
