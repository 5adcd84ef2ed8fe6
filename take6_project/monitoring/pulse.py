"""How the sweep learns that a web server can take moves."""

import asyncio
import logging

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import close_old_connections

from core import disk
from core.request_threads import RequestThreads
from games.actions import outages

logger = logging.getLogger(__name__)

MOST_SECONDS = 10


async def keep_beating(threads: RequestThreads) -> None:
    """It takes the way of a request, so a server whose threads all hang falls silent too."""
    while True:
        await threads.run(beat)
        await asyncio.sleep(min(settings.TAKE6_SWEEP_SECONDS, MOST_SECONDS))


def beat() -> None:
    try:
        close_old_connections()
        if disk.database_is_full():
            logger.error("The database's disk is full, so timeouts are held")
        else:
            outages.note_web()
    except DatabaseError as error:
        cause = "its disk is full" if disk.is_to_blame(error) else error
        logger.warning("Timeouts are held, since the database cannot be written: %s", cause)
    except Exception:
        logger.exception("The web server's pulse failed")
