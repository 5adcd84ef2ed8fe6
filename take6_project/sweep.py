"""The periodic jobs. They find in the database whatever is due, or was dropped on the way."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from accounts.actions import tokens
from core import ratelimits
from core.api import idempotency
from games.actions import invitations
from games.actions.sweep import sweep_games
from games.mail.incoming import polling
from games.mail.incoming import upkeep as inbound
from outbox import delivery, upkeep
from take6_project.celery import PRUNE_SECONDS
from take6_project.people import settling

logger = logging.getLogger(__name__)

Job = Callable[[], object]

# Every TAKE6_SWEEP_SECONDS, in this order. Two sweeps may overlap, so each job leases its work.
JOBS: list[Job] = [
    sweep_games,
    settling.queue_unsettled,
    delivery.queue_due,
    polling.queue_due,
]

# Every PRUNE_SECONDS.
PRUNING: list[Job] = [
    ratelimits.prune,
    idempotency.prune,
    tokens.prune,
    invitations.prune,
    upkeep.prune,
    inbound.prune,
    SessionStore.clear_expired,
]


def sweep() -> None:
    run_each(JOBS)


def prune() -> None:
    run_each(PRUNING)


def run_each(jobs: list[Job]) -> None:
    for job in jobs:
        try:
            connection.close_if_unusable_or_obsolete()
            job()
        except Exception:
            logger.exception("The sweep's job %s.%s failed", job.__module__, job.__name__)


@contextmanager
def embedded_schedule() -> Iterator[None]:
    """While this lasts, threads of this process do what beat does when there is a broker."""
    stop = threading.Event()
    threads = [
        threading.Thread(target=_repeat, args=(run, seconds, stop), name=run.__name__, daemon=True)
        for run, seconds in ((sweep, settings.TAKE6_SWEEP_SECONDS), (prune, PRUNE_SECONDS))
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def _repeat(run: Job, seconds: float, stop: threading.Event) -> None:
    while not stop.is_set():
        started = time.monotonic()
        run()
        stop.wait(started + seconds - time.monotonic())
    connection.close()
