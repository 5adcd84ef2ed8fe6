"""What a reply came to."""

from dataclasses import dataclass
from typing import Any

from games.models import InboundMail

Outcome = InboundMail.Outcome


@dataclass(frozen=True)
class Verdict:
    """`reason` is what the player is told, in their language, with a paragraph on each line."""

    outcome: InboundMail.Outcome
    reason: str = ""
    move: dict[str, Any] | None = None
