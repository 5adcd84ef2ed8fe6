"""A position: all that decides how the game goes on, except the seed. Events lead to it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any

from games.rules.cards import total_heads
from games.rules.options import Rules

# One view asks for the heads of each row many times.
_heads_of = lru_cache(1024)(total_heads)


class Phase(StrEnum):
    """The question that the game is waiting on."""

    DRAFT = "draft"
    CHOOSE_CARD = "choose_card"
    CHOOSE_SPECIAL = "choose_special"
    CHOOSE_ROW = "choose_row"


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cards: tuple[int, ...]
    limit: int
    stopped: bool = False

    @property
    def heads(self) -> int:
        return _heads_of(self.cards)

    @property
    def is_full(self) -> bool:
        return len(self.cards) >= self.limit

    def as_dict(self) -> dict[str, Any]:
        return {
            "row": self.number,
            "cards": list(self.cards),
            "heads": self.heads,
            "limit": self.limit,
            "stopped": self.stopped,
        }


@dataclass(frozen=True, slots=True)
class Player:
    seat: int
    hand: tuple[int, ...] = field(default=(), repr=False)
    specials: tuple[str, ...] = field(default=(), repr=False)
    score: int = 0  # includes round_score
    round_score: int = 0


@dataclass(frozen=True, slots=True)
class Revealed:
    """A face-up card that waits to be placed, with what its player has said about it."""

    seat: int
    card: int
    row: int | None = None
    cheapest: bool = False
    special: str | None = None  # None until the player has used one or passed


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    players: tuple[Player, ...]
    rows: tuple[Row, ...] = ()
    round: int = 0
    turn: int = 0
    phase: Phase | None = None  # None once the game is over
    revealed: tuple[Revealed, ...] = ()
    draft_pool: tuple[int, ...] = ()

    @property
    def placing(self) -> Revealed:
        """The revealed card whose turn it is."""
        return self.revealed[0]

    @property
    def open_rows(self) -> list[Row]:
        return [row for row in self.rows if not row.stopped]

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def row(self, number: int) -> Row:
        return next(row for row in self.rows if row.number == number)

    def with_player(self, seat: int, **changes: Any) -> "State":
        players = (replace(p, **changes) if p.seat == seat else p for p in self.players)
        return replace(self, players=tuple(players))

    def with_row(self, new: Row) -> "State":
        rows = [row for row in self.rows if row.number != new.number] + [new]
        return replace(self, rows=tuple(sorted(rows, key=lambda row: row.number)))

    def with_placing(self, **changes: Any) -> "State":
        return replace(self, revealed=(replace(self.placing, **changes), *self.revealed[1:]))


@dataclass(frozen=True, slots=True)
class Event:
    """Everyone may see `public`; each seat also sees its own entry in `private`."""

    type: str
    public: dict[str, Any]
    private: dict[int, dict[str, Any]] = field(default_factory=dict, repr=False)


def event(type_: str, /, **public: Any) -> Event:
    return Event(type_, public)


# A new position, and the events that led to it.
Change = tuple[State, list[Event]]


def with_card(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    return tuple(sorted((*cards, card)))


def without_card(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    return tuple(other for other in cards if other != card)


def new_rows(cards: list[int], rules: Rules) -> tuple[Row, ...]:
    return tuple(Row(number, (card,), rules.row_limit) for number, card in enumerate(cards, 1))
