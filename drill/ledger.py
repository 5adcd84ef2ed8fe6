"""What the players saw: the drill's own account of events, which the server has to match."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

Move = dict[str, Any]

NO_ANSWER = 0


class Place(NamedTuple):
    game: str
    step: int
    seat: int

    def __str__(self) -> str:
        return f"Game {self.game}, step {self.step}, seat {self.seat}"


@dataclass(frozen=True)
class Answer:
    is_move: bool
    asked_at: float
    seconds: float
    status: int
    retry_after: str = ""


@dataclass
class Ledger:
    """Threads only append to it, or write the places of their own games."""

    answers: list[Answer] = field(default_factory=list)
    # The latest move that was answered with 200, for each place.
    acknowledged: dict[Place, Move] = field(default_factory=dict)
    # Where a later view lacked that move. Moving again there must not cover up the loss.
    forgotten: list[Place] = field(default_factory=list)
    # By the name of an outage, the answers to what was asked while it lasted.
    during: dict[str, list[Answer]] = field(default_factory=dict)
    # The games that were left to time out, and the moment before which that would be unfair.
    safe_until: dict[str, datetime] = field(default_factory=dict)
    # The ids of the mails whose answer the SMTP server kept waiting.
    slow_mail: list[str] = field(default_factory=list)
    # The last view of each game that has ended.
    endings: dict[str, Any] = field(default_factory=dict)
    # How often the digest reader's time of day has come.
    digest_days: int = 0

    def since(self, moment: float) -> list[Answer]:
        return [answer for answer in self.answers if answer.asked_at >= moment]

    @contextmanager
    def outage(self, name: str) -> Iterator[float]:
        """Files the answers to what is asked inside it. Leave it before the service is back."""
        began = time.monotonic()
        yield began
        self.during[name] = self.since(began)
