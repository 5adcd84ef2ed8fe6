"""A view laid out for the templates: cards with their colours, hints and links."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from games.phrases import SPECIAL_EFFECTS, SPECIAL_NAMES, heads_text, move_text
from games.rules.cards import heads
from games.rules.options import Rules
from games.rules.placement import fitting_rows
from games.rules.state import Row
from games.views import View

LinkTo = Callable[[dict[str, Any]], str]

# By heads. The marks on the card say the same to those who cannot tell these apart.
COLOURS = {1: "#ffffff", 2: "#cfe6fa", 3: "#ffe9a3", 5: "#ffc2b3", 7: "#dfc4f5"}
# Two such groups fit side by side on a desktop, and one on a phone.
CARDS_IN_A_GROUP = 5


@dataclass(frozen=True)
class Card:
    number: int
    link: str = ""
    caption: str = ""  # under the drawn card
    hint: str = ""  # the same at more length, for the text part
    warning: bool = False
    chosen: bool = False

    @property
    def heads(self) -> int:
        return heads(self.number)

    @property
    def colour(self) -> str:
        return COLOURS[self.heads]

    @property
    def marks(self) -> list[str]:
        """One per head, on as many lines as a narrow card needs."""
        count = self.heads
        return ["▼" * count] if count <= 3 else ["▼" * (count - count // 2), "▼" * (count // 2)]

    def __str__(self) -> str:
        return f"{self.number}{'*' * self.heads if self.heads > 1 else ''}"


def lay_out(view: View, link_to: LinkTo) -> dict[str, Any]:
    you, phase = view["you"], view["phase"]
    hand = [_in_hand(view, card, link_to) for card in you["hand"]]
    pool = [_offered(view, Card(card), link_to) for card in view["draft_pool"]]
    revealed = [_revealed(view, shown) for shown in view["revealed"]]
    options = you["options"] if phase in ("choose_row", "choose_special") else []
    return {
        "rows": [_row(row, max(r["limit"] for r in view["rows"])) for row in view["rows"]],
        "hand": _grouped(hand),
        "pool": _grouped(pool),
        "revealed": _grouped(revealed),
        "options": [_option(view, n, each, link_to) for n, each in enumerate(options, 1)],
        "linked_cards": [card for card in (*pool, *hand) if card.link],
        "specials": [(SPECIAL_NAMES[kind], SPECIAL_EFFECTS[kind]) for kind in you["specials"]],
        "scores": _scores(view),
    }


def rows_for(view: View, card: int) -> list[Row]:
    """Where the card would go if the table stayed as it is. Nowhere, if it is too low."""
    rows = [Row(r["row"], tuple(r["cards"]), r["limit"]) for r in view["rows"] if not r["stopped"]]
    return fitting_rows(Rules(**view["rules"]), rows, card)


def _grouped(cards: list[Card]) -> list[list[Card]]:
    return [cards[at : at + CARDS_IN_A_GROUP] for at in range(0, len(cards), CARDS_IN_A_GROUP)]


def _row(row: dict[str, Any], widest: int) -> dict[str, Any]:
    free = row["limit"] - len(row["cards"])
    return {
        "name": _("Row %(row)s") % row,
        "heads": heads_text(row["heads"]),
        "remark": _("blocked") if row["stopped"] else "" if free else _("full"),
        "cards": [Card(card) for card in row["cards"]],
        "crowded": widest > CARDS_IN_A_GROUP,
        "free": range(free),
        "beyond": range(widest - row["limit"]),
    }


def _offered(view: View, card: Card, link_to: LinkTo) -> Card:
    option, you = {"card": card.number}, view["you"]
    if option not in you["options"]:
        return card
    return replace(
        card, link=link_to(option), chosen=(you["move"] or {}).get("card") == card.number
    )


def _in_hand(view: View, number: int, link_to: LinkTo) -> Card:
    if view["phase"] != "choose_card":
        return Card(number)
    return _offered(view, _with_outlook(view, number), link_to)


def _with_outlook(view: View, number: int) -> Card:
    rows = rows_for(view, number)
    if not rows:
        caption = _("too low") if view["rules"]["placement"] == "right" else _("no fit")
        hint = _("%(why)s: takes a row") % {"why": caption}
        return Card(number, caption=caption, hint=hint, warning=True)
    where = _("row %(row)s") % {"row": "/".join(str(row.number) for row in rows)}
    if not all(row.is_full for row in rows):
        return Card(number, caption=where, hint=where)
    cost = heads_text(min(row.heads for row in rows))
    hint = _("%(row)s is full: takes %(heads)s") % {"row": where, "heads": cost}
    return Card(number, caption=" ".join([where, _("full")]), hint=hint, warning=True)


def _revealed(view: View, shown: dict[str, int]) -> Card:
    name = view["players"][shown["seat"] - 1]["name"]
    caption = name if len(name) <= 9 else f"{name[:8]}…"
    return Card(
        shown["card"], caption=caption, hint=name, chosen=shown["seat"] == view["you"]["seat"]
    )


def _option(view: View, number: int, option: dict[str, Any], link_to: LinkTo) -> dict[str, Any]:
    """`answer` is the bare number that picks it in a reply."""
    if "special" in option:
        return {"answer": number, "label": move_text(option), "link": link_to(option)}
    row = next(row for row in view["rows"] if row["row"] == option["row"])
    # With both ends in play, the choice can be between two rows that have room.
    has_room = rows_for(view, view["revealed"][0]["card"]) and len(row["cards"]) < row["limit"]
    label = _("Put it in row %(row)s") if has_room else _("Take row %(row)s: %(heads)s")
    label %= {"row": row["row"], "heads": heads_text(row["heads"])}
    return {"answer": row["row"], "label": label, "link": link_to(option)}


def _scores(view: View) -> list[dict[str, Any]]:
    states = {"away": _("away"), "autopilot": _("on autopilot"), "resigned": _("resigned")}
    scores = []
    for player in sorted(view["players"], key=lambda each: (each["rank"] or 0, each["score"])):
        is_you = player["seat"] == view["you"]["seat"]
        remarks = [
            _("you") if is_you else "",
            _("winner") if player["seat"] in view["winners"] else "",
            _("lost") if player["seat"] in view["losers"] else "",
            states.get(player["state"], ""),
        ]
        scores.append(player | {"is_you": is_you, "remarks": ", ".join(filter(None, remarks))})
    return scores
