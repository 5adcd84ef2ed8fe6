"""A game with its seats, hands, rows and moves, as they stood at one moment."""

from dataclasses import dataclass, field
from functools import cached_property

from accounts.models import User
from games.models import Game, Hand, Invitation, Play, Row, Seat, Visibility
from games.rules import state as position
from games.rules.options import Rules
from games.rules.shuffle import Seed


@dataclass(repr=False)
class Table:
    """Holds every hidden card. What a player may see of it comes from `games.views`."""

    game: Game
    seats: list[Seat] = field(default_factory=list)
    hands: dict[int, Hand] = field(default_factory=dict)  # by seat number, from the start on
    rows: list[Row] = field(default_factory=list)
    plays: dict[int, Play] = field(default_factory=dict)  # of the present step, by seat number
    invitations: list[Invitation] = field(default_factory=list)  # the pending ones

    def seat(self, number: int) -> Seat:
        return self.seats[number - 1]

    def seat_of(self, user_id: str | None) -> Seat | None:
        return next((seat for seat in self.seats if user_id and seat.user_id == user_id), None)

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
            rules=Rules(**game.rules),
            players=tuple(map(self._player, self.seats)),
            rows=tuple(
                position.Row(row.number, tuple(row.cards), row.limit, row.stopped)
                for row in self.rows
            ),
            round=game.round,
            turn=game.turn,
            phase=position.Phase(game.phase) if game.phase else None,
            revealed=tuple(position.Revealed(**shown) for shown in game.revealed),
            draft_pool=tuple(game.draft_pool),
        )

    def _player(self, seat: Seat) -> position.Player:
        hand = self.hands.get(seat.number)
        cards, specials = (hand.cards, hand.specials) if hand else ((), ())
        return position.Player(
            seat.number, tuple(cards), tuple(specials), seat.score, seat.round_score
        )
