"""A game that raises is put aside for a while, and the others go on."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games.models import Game

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=15)
LONGEST_WAIT = timedelta(hours=1)


@contextmanager
def put_aside_on_failure(game_id: str) -> Iterator[None]:
    """Goes around a transaction, which would otherwise take the note of the failure with it."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise  # not this game's fault: it stays due
    except Exception as error:
        # An exception's message may quote a hidden card, so only its type and its place are kept.
        frames = traceback.extract_tb(error.__traceback__)
        where = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}, in {frames[-1].name}"
        summary = f"{type(error).__name__} at {where}"[:200]
        stack = "".join(frames.format())
        logger.error("A game is put aside: %s\n%s", summary, stack, extra={"game_id": game_id})
        _put_aside(game_id, summary)


def _put_aside(game_id: str, summary: str) -> None:
    game = Game.objects.filter(pk=game_id, ended_at=None)
    for failures in game.values_list("failures", flat=True):
        wait = min(FIRST_WAIT * 2 ** min(failures, 10), LONGEST_WAIT)
        game.update(failures=failures + 1, last_error=summary, due_at=timezone.now() + wait)
