"""Staff may be playing too. What is hidden takes a permission, a confirmation and a log entry."""

from typing import Any

from core.staff.actions import LookIntoGame
from games.admin.game_page import drawn, surviving
from games.models import Game, Seat, Status
from games.presentation.words import move_text
from games.rules.moves import Move
from games.tables import store
from games.tables.table import Table


class SeeCards(LookIntoGame[Game]):
    name, label = "secrets", "See the hidden cards"
    explanation = (
        "Shows every hand, unrevealed move and queue, and the secret from which all later deals "
        "follow. The look is logged under your name."
    )
    template = "games/admin/secrets.html"

    def objection(self) -> str:
        is_finished = self.target.status == Status.FINISHED
        return "Nothing is hidden in a finished game." if is_finished else ""

    def game(self) -> Game:
        return self.target

    def what(self) -> str:
        return f"the hidden cards in step {self.target.step}"

    def revealed(self) -> dict[str, Any]:
        game, table = self.target, store.read_table(self.target.pk)
        return {
            "secret": game.secret,
            "invite_code": game.invite_code if game.status == Status.OPEN else "",
            "holdings": [_holding(table, seat) for seat in table.seats] if table else [],
        }


def _holding(table: Table, seat: Seat) -> dict[str, Any]:
    hand, play = table.hands.get(seat.number), table.plays.get(seat.number)
    shown: dict[str, Any] = {"seat": seat, "hand": hand, "play": play}
    with surviving(table.game, []):
        shown |= {
            "cards": drawn(hand.cards) if hand else [],
            "queue": drawn(hand.queue) if hand else [],
            "specials": ", ".join(hand.specials).replace("_", " ") if hand else "",
            "move": move_text(Move(**play.move)) if play else "",
            "is_readable": True,
        }
    return shown
