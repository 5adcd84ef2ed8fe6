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
        fields: dict[str, Any] = {}
        if self.special is not None:
            fields["special"] = self.special
        if self.card is not None:
            fields["card"] = self.card
        if self.row is not None:
            fields["row"] = self.row
        if self.cheapest:
            fields["cheapest"] = True
        return fields
