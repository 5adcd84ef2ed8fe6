"""A game with its seats, hands, rows and moves: as it was read, and under its lock."""

from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from functools import cache, cached_property, lru_cache
from typing import Any

import orjson
from django.db.models import JSONField, Model
from django.utils import timezone

from accounts.models import User
from games.models import Event, Game, Hand, Invitation, Play, Row, Seat, Visibility
from games.problems import NOT_SEATED
from games.rules import state as position
from games.rules.options import Rules
from games.rules.shuffle import Seed
from games.rules.state import State
from games.tables import absences
from outbox.notices import Post

# A change to one of these shows in everybody's view, even when no event tells of it.
PUBLIC_FIELDS: dict[type[Model], set[str]] = {
    Game: {"name", "deadline", "step_closed_at", "rematch_id", "invite_code"},
    Seat: {"awaited", "away_until", "name", "account_kind", "user_id"},
    Invitation: {"obstacle"},
}
# Most games share their rules, and making a frozen value is slow.
_rules = lru_cache(256)(Rules)


@dataclass(repr=False)
class Table:
    """Holds every hidden card. What a player may see of it comes from `games.presentation`."""

    game: Game
    seats: list[Seat] = field(default_factory=list)
    hands: dict[int, Hand] = field(default_factory=dict)  # by seat number, from the start on
    rows: list[Row] = field(default_factory=list)
    plays: dict[int, Play] = field(default_factory=dict)  # of the present step, by seat number
    invitations: list[Invitation] = field(default_factory=list)  # the pending ones

    def seat(self, number: int) -> Seat:
        return self.seats[number - 1]

    def seat_of(self, user_id: str | None) -> Seat | None:
        for seat in self.seats:
            if user_id and seat.user_id == user_id:
                return seat
        return None

    def invitation(self, invitation_id: str) -> Invitation | None:
        return next((each for each in self.invitations if each.pk == invitation_id), None)

    def invitations_for(self, user: User) -> list[Invitation]:
        return [invitation for invitation in self.invitations if invitation.is_for(user)]

    def is_visible_to(self, user: User) -> bool:
        is_public = self.game.visibility == Visibility.PUBLIC
        return bool(is_public or self.seat_of(user.pk) or self.invitations_for(user))

    def is_hosted_by(self, user: User) -> bool:
        seat = self.seat_of(user.pk)
        return seat is not None and seat.number == self.game.host_seat

    @property
    def free_seats(self) -> int:
        return self.game.seat_count - len(self.seats) - len(self.invitations)

    @property
    def seed(self) -> Seed:
        return Seed(self.game.secret, tuple(seat.salt for seat in self.seats))

    @cached_property
    def state(self) -> position.State:
        """The position as the rules see it."""
        game = self.game
        return position.State(
            rules=_rules(**game.rules),
            players=tuple(map(self._player, self.seats)),
            rows=tuple(
                [
                    position.Row(row.number, tuple(row.cards), row.limit, row.stopped)
                    for row in self.rows
                ]
            ),
            round=game.round,
            turn=game.turn,
            phase=position.Phase(game.phase) if game.phase else None,
            revealed=tuple([position.Revealed(**shown) for shown in game.revealed]),
            draft_pool=tuple(game.draft_pool),
        )

    def _player(self, seat: Seat) -> position.Player:
        hand = self.hands.get(seat.number)
        cards, specials = (tuple(hand.cards), tuple(hand.specials)) if hand else ((), ())
        return position.Player(seat.number, cards, specials, seat.score, seat.round_score)


@dataclass(repr=False)
class LockedTable(Table):
    """A table under its game's lock. An edit to any of its models is saved, in place or not.

    `state` is worked out once, so it does not follow such an edit, and `set_state` overwrites it.
    """

    now: datetime = field(default_factory=timezone.now)
    added: list[Model] = field(default_factory=list)
    deleted: list[Model] = field(default_factory=list)
    notices: list[Post] = field(default_factory=list)

    def __post_init__(self) -> None:
        parts: list[Model] = [self.game, *self.seats, *self.hands.values(), *self.rows]
        parts += [*self.plays.values(), *self.invitations]
        self._as_read = [(part, _snapshot(part)) for part in parts if not part._state.adding]

    def seat_for(self, user: User) -> Seat:
        if seat := self.seat_of(user.pk):
            return seat
        raise NOT_SEATED() if self.is_visible_to(user) else absences.not_found(self.game, user)

    def discard(self, part: Model) -> None:
        if part._state.adding:
            self.added = [other for other in self.added if other is not part]
        else:
            self.deleted.append(part)

    def record(self, type_: str, /, **public: Any) -> None:
        self.record_all([position.Event(type_, public)])

    def record_all(self, happened: list[position.Event]) -> None:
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


def _snapshot(part: Model) -> dict[str, Any]:
    """Only JSON can be edited in place. `copy.deepcopy` would take longer than the move."""
    values = vars(part).copy()
    for name in _json_fields(type(part)):
        values[name] = orjson.loads(orjson.dumps(values[name]))
    return values


@cache
def _json_fields(model: type[Model]) -> list[str]:
    return [each.attname for each in model._meta.concrete_fields if isinstance(each, JSONField)]
