"""The question about a special: every way to use one, with its outcome and its preview."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.links import tokens
from games.presentation import forecasts
from games.presentation.rulebook import SPECIAL_EFFECTS, SPECIAL_NAMES
from games.presentation.shapes import MoveDict, View, as_move, own
from games.rules.forecast import Forecast
from games.rules.moves import NO_SPECIAL, Move
from games.web.row_layout import Landing, landings, lay_out

# The stylesheet tells twelve picks apart, and twelve dozens of them: more than a table can offer.
DOZEN = 12
# More ways than this to a worse outcome are folded away.
MOST_UNFOLDED = 4


@dataclass(frozen=True)
class Way:
    special: str
    value: str  # in the form
    label: str  # empty for a special that has no target
    outcome: str
    forecast: Forecast
    rows: list[dict[str, Any]]
    dozen: int
    pick: int


def which_special(view: View) -> dict[str, Any]:
    ways = [_way(view, index, *option) for index, option in enumerate(forecasts.of_options(view))]
    kinds = [
        _kind(SPECIAL_NAMES[kind], SPECIAL_EFFECTS[kind], kind, ways)
        for kind in dict.fromkeys(own(view)["specials"])
    ]
    none = _kind(_("Use no special"), _("Keep them for later."), NO_SPECIAL, ways)
    return {
        "kinds": [*kinds, none | {"is_none": True}],
        "previews": ways,
        "landings": landings(view["rules"], view["rows"], view["revealed"][0]["card"]),
    }


def way_of(view: View, move: Move) -> Way | None:
    """None unless the move is among the viewer's options."""
    options = forecasts.of_options(view)
    return next((_way(view, 0, *each) for each in options if as_move(each[0]) == move), None)


def _kind(name: object, effect: object, special: str, all_ways: list[Way]) -> dict[str, Any]:
    """Its ways are grouped by their outcome, the cheapest first."""
    ways = [way for way in all_ways if way.special == special]
    ways.sort(key=lambda way: (way.forecast["heads"], way.forecast["takes"], way.forecast["rows"]))
    groups: dict[str, list[Way]] = {}
    for way in ways:
        groups.setdefault(way.outcome, []).append(way)
    return {
        "name": name,
        "effect": effect,
        "only_way": ways[0] if ways and not ways[0].label else None,
        "outcomes": [
            {"ways": alike, "is_folded": place > 0 and len(alike) > MOST_UNFOLDED}
            for place, alike in enumerate(groups.values())
        ],
    }


def _way(view: View, index: int, option: MoveDict, forecast: Forecast) -> Way:
    special = option["special"]
    card = option["card"] if special == "replace" else view["revealed"][0]["card"]
    marks = [Landing(1, card, row, forecast["takes"]) for row in forecast["rows"]]
    shifted = [option["card"]] if special == "shift" else []
    label = _label(option)
    return Way(
        special=special,
        value=tokens.encode_move(as_move(option)) if label else special,
        label=label,
        outcome=forecasts.outcome(forecast),
        forecast=forecast,
        rows=lay_out(forecasts.rows_after_special(view, option), marks, shifted),
        dozen=index // DOZEN + 1,
        pick=index % DOZEN + 1,
    )


def _label(option: MoveDict) -> str:
    if "card" in option and "row" in option:
        return _("%(card)s to row %(row)s") % option
    if "card" in option:
        return _("Play the %(card)s") % option
    return _("Row %(row)s") % option if "row" in option else ""
