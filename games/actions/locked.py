"""A table under its game's lock, which notes what an action does to it."""

from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Model
from django.utils import timezone

from accounts.models import User
from games.models import Event, Game, Hand, Row, Seat
from games.problems import NOT_SEATED, no_such_game
from games.rules import events
from games.rules.state import State
from games.table import Table
from outbox.notices import Post

# A change to one of these shows in everybody's view, even when no event tells of it.
PUBLIC_FIELDS: dict[type[Model], set[str]] = {
    Game: {"deadline", "step_closed_at", "rematch_id"},
    Seat: {"awaited", "away_until", "name", "user_id"},
}


@dataclass(repr=False)
class LockedTable(Table):
    """Replace a list or dict in a model field: a change in place would not be saved."""

    now: datetime = field(default_factory=timezone.now)
    added: list[Model] = field(default_factory=list)
    deleted: list[Model] = field(default_factory=list)
    notices: list[Post] = field(default_factory=list)

    def __post_init__(self) -> None:
        parts: list[Model] = [self.game, *self.seats, *self.hands.values(), *self.rows]
        parts += [*self.plays.values(), *self.invitations]
        self._as_read = [(part, vars(part).copy()) for part in parts if not part._state.adding]

    def seat_for(self, user: User) -> Seat:
        if seat := self.seat_of(user.pk):
            return seat
        raise NOT_SEATED() if self.is_visible_to(user) else no_such_game()

    def discard(self, part: Model) -> None:
        if part._state.adding:
            self.added = [other for other in self.added if other is not part]
        else:
            self.deleted.append(part)

    def record(self, type_: str, /, **public: Any) -> None:
        self.record_all([events.Event(type_, public)])

    def record_all(self, happened: list[events.Event]) -> None:
        for event in happened:
            self.game.last_seq += 1
            stored = Event(game=self.game, seq=self.game.last_seq, type=event.type, at=self.now)
            stored.public = event.public
            stored.private = {str(seat): own for seat, own in event.private.items()}
            self.added.append(stored)

    def notify(self, seat: Seat, kind: str, delay: timedelta = timedelta(0), **params: Any) -> None:
        """Tell the seat's player, once this change is committed. Muting is checked on sending."""
        self.notices.append(
            Post(kind, seat.user_id, topic=self.game.id, params=params, delay=delay)
        )

    def set_state(self, state: State) -> None:
        game = self.game
        game.round, game.turn = state.round, state.turn
        game.phase = state.phase.value if state.phase else ""
        game.revealed = [asdict(shown) for shown in state.revealed]
        game.draft_pool = list(state.draft_pool)
        for seat, player in zip(self.seats, state.players, strict=True):
            seat.score, seat.round_score = player.score, player.round_score
            hand = self._hand(seat)
            hand.cards, hand.specials = list(player.hand), list(player.specials)
        self._set_rows(state)
        self.state = state

    def _hand(self, seat: Seat) -> Hand:
        if seat.number not in self.hands:
            self.hands[seat.number] = Hand(seat=seat)
            self.added.append(self.hands[seat.number])
        return self.hands[seat.number]

    def _set_rows(self, state: State) -> None:
        stored = {row.number: row for row in self.rows}
        self.rows = []
        for laid in state.rows:
            row = stored.pop(laid.number, None)
            if row is None:
                row = Row(game=self.game, number=laid.number)
                self.added.append(row)
            row.cards, row.limit, row.stopped = list(laid.cards), laid.limit, laid.stopped
            self.rows.append(row)
        self.deleted += stored.values()

    def updated(self) -> list[tuple[Model, list[str]]]:
        """The stored parts that differ from how they were read, with the fields that do."""
        differences = (
            (part, [name for name, old in values.items() if now[name] != old])
            for part, values in self._as_read
            if (now := vars(part)) != values
        )
        return [(part, fields) for part, fields in differences if fields]

    def changed_in_public(self) -> bool:
        return any(isinstance(part, Event) for part in self.added) or any(
            PUBLIC_FIELDS.get(type(part), set()).intersection(fields)
            for part, fields in self.updated()
        )
