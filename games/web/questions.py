"""The open step's question as a form, for each of the four phases."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from games.mail import choices
from games.narration import Seen
from games.phrases import SPECIAL_EFFECTS, SPECIAL_NAMES, heads_text
from games.rules.moves import NO_SPECIAL, Move
from games.views import View
from games.web import outlook
from games.web.felt import Landing

Question = dict[str, Any]


def ask(view: View, events: Sequence[Seen]) -> Question:
    """Empty if the step asks nothing of this viewer."""
    if not (view["you"] and view["you"]["options"]):
        return {}
    match view["phase"]:
        case "choose_card":
            question = which_card(view, view["you"]["hand"])
        case "choose_row":
            question = _which_row(view, events)
        case "choose_special":
            question = _which_special(view)
        case _:
            question = {}
    return question | {"template": f"games/web/questions/{view['phase']}.html"}


def which_card(view: View, cards: Sequence[int]) -> Question:
    outlooks = [outlook.of_card(view, card, pick) for pick, card in enumerate(cards, 1)]
    return {
        "cards": outlooks,
        "landings": [landing for each in outlooks for landing in each.landings],
        "low_cards": [each.card for each in outlooks if each.fits_nowhere],
        "open_rows": [row for row in view["rows"] if not row["stopped"]],
    }


def row_landings(view: View, rows: Sequence[int]) -> list[Landing]:
    """The card being placed in each of these rows. With both ends in play, it may fit two."""
    card = view["revealed"][0]["card"]
    fitting = {each.row: each for each in outlook.of_card(view, card).landings}
    return [
        replace(fitting.get(row) or Landing(pick, card, row, takes=True), pick=pick)
        for pick, row in enumerate(rows, 1)
    ]


def _which_row(view: View, events: Sequence[Seen]) -> Question:
    landings = row_landings(view, [option["row"] for option in view["you"]["options"]])
    plus = _has_used_plus(events)
    prices = [
        outlook.price(view, outlook.row_of(view, each.row), each.card, plus) if each.takes else 0
        for each in landings
    ]
    return {"landings": landings, "rows": list(zip(landings, prices, strict=True))}


def _has_used_plus(events: Sequence[Seen]) -> bool:
    """Whether the card being placed has, since no card was placed after it."""
    placing = ("special_used", "card_placed", "row_taken")
    last = next((event for event in reversed(events) if event["type"] in placing), {})
    return last.get("special") == "plus"


def _which_special(view: View) -> Question:
    card, options = view["revealed"][0]["card"], view["you"]["options"]
    kinds = [
        {
            "kind": kind,
            "name": SPECIAL_NAMES[kind],
            "effect": SPECIAL_EFFECTS[kind],
            "ways": [_way(view, option) for option in options if option["special"] == kind],
        }
        for kind in dict.fromkeys(view["you"]["specials"])
    ]
    return {"kinds": kinds, "none": NO_SPECIAL, "landings": outlook.of_card(view, card).landings}


def _way(view: View, option: dict[str, Any]) -> tuple[str, str]:
    """One use of a special: its value in the form, and its words if it has a target."""
    match option["special"]:
        case "shift":
            text = _("The %(card)s to row %(row)s") % option
        case "replace":
            text = _replacement(view, option["card"])
        case _:
            text = _("Row %(row)s") % option if "row" in option else ""
    return choices.encode(Move(**option)), text


def _replacement(view: View, card: int) -> str:
    landings = outlook.of_card(view, card).landings
    if not landings:
        return _("The %(card)s: too low, takes a row") % {"card": card}
    row = outlook.row_of(view, landings[0].row)
    values = {"card": card, "row": row["row"], "heads": heads_text(outlook.price(view, row, card))}
    if landings[0].takes:
        return _("The %(card)s: takes row %(row)s, %(heads)s") % values
    return _("The %(card)s: goes in row %(row)s") % values
