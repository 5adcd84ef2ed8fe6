"""What a card would do if the table stayed as it is."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.mail.outgoing.board import rows_for
from games.phrases import heads_text
from games.rules.cards import heads
from games.rules.options import STARTING_ROWS
from games.views import View
from games.web.felt import Landing


@dataclass(frozen=True)
class Outlook:
    pick: int
    card: int
    text: str
    landings: list[Landing]

    @property
    def fits_nowhere(self) -> bool:
        return not self.landings

    @property
    def is_costly(self) -> bool:
        return all(landing.takes for landing in self.landings)


def of_card(view: View, card: int, pick: int = 1) -> Outlook:
    landings = [
        Landing(pick, card, row.number, row.is_full, in_front=card < row.cards[0])
        for row in rows_for(view, card)
    ]
    return Outlook(pick, card, _in_words(view, card, landings), landings)


def price(view: View, row: dict[str, Any], card: int, plus: bool = False) -> int:
    """The heads for taking a row. With five rows out, the card that takes it counts too."""
    own = heads(card) if len(view["rows"]) > STARTING_ROWS else 0
    return int(row["heads"] + own - (2 * max(map(heads, row["cards"])) if plus else 0))


def row_of(view: View, number: int) -> dict[str, Any]:
    return next(row for row in view["rows"] if row["row"] == number)


def _in_words(view: View, card: int, landings: list[Landing]) -> str:
    if not landings:
        if view["rules"]["placement"] == "right":
            return _("The %(card)s is too low for every row, so you take one.") % {"card": card}
        return _("The %(card)s fits at no end, so you take a row.") % {"card": card}
    landing, row = landings[0], row_of(view, landings[0].row)
    if len(landings) > 1:
        said = _("The %(card)s is as close to row %(row)s as to row %(other)s: you would choose.")
    elif landing.takes:
        said = _("The %(card)s would overfill row %(row)s, and you would take %(heads)s.")
    elif landing.in_front:
        said = _("The %(card)s would go in row %(row)s, before the %(first)s.")
    else:
        said = _("The %(card)s would go in row %(row)s, after the %(last)s.")
    return said % {
        "card": card,
        "row": landing.row,
        "other": landings[-1].row,
        "heads": heads_text(price(view, row, card)),
        "first": row["cards"][0],
        "last": row["cards"][-1],
    }
