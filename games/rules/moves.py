"""One answer to one question."""

from dataclasses import dataclass
from typing import Any

NO_SPECIAL = "none"


@dataclass(frozen=True, slots=True)
class Move:
    """A card, a row or a special. A card may bring the row to take should it fit nowhere."""

    special: str | None = None
    card: int | None = None
    row: int | None = None
    cheapest: bool = False

    def as_dict(self) -> dict[str, Any]:
        fields = {
            "special": self.special,
            "card": self.card,
            "row": self.row,
            "cheapest": self.cheapest or None,
        }
        return {name: value for name, value in fields.items() if value is not None}
