"""How to play. Its examples are drawn by the code that draws the table."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import rulebook
from games.phrases import SPECIAL_NAMES
from games.rules.options import Rules
from games.rules.state import Row
from games.views import View
from games.web import felt, outlook
from games.web.showing import show

ONE_OF_EACH_WEIGHT = (6, 25, 55, 40, 88)
ROWS = ((12, 18), (21, 23, 24, 26, 27), (40,), (63,))
ROWS_AFTER_THE_TURN = ((12, 18), (29,), (40, 45), (7,))
THE_TURN = (
    {"seat": 2, "name": "Ben", "card": 7, "took": True, "heads": 1},
    {"seat": 1, "name": "Ana", "card": 29, "took": True, "heads": 5},
    {"seat": 3, "name": "Cleo", "card": 45},
)


@require_safe
def guide_page(request: HttpRequest) -> HttpResponse:
    context = {
        "fits": _example(ROWS, 45),
        "sixth": _example(ROWS, 29),
        "too_low": felt.lay_out(_rows(ROWS), [felt.Landing(1, 7, 4, takes=True)]),
        "after": felt.lay_out(_rows(ROWS_AFTER_THE_TURN), fresh=[7, 29, 45]),
        "turn": THE_TURN,
        "both_ends": _example(((10, 14), (20, 31)), 18, Rules(placement="both_ends")),
        "presets": rulebook.PRESETS.values(),
        "specials": [(SPECIAL_NAMES[kind], text) for kind, text in rulebook.SPECIALS.items()],
    }
    return show(request, "guide", context)


def _rows(cards: Sequence[tuple[int, ...]]) -> list[dict[str, Any]]:
    return [Row(number, row, Rules().row_limit).as_dict() for number, row in enumerate(cards, 1)]


def _example(
    cards: Sequence[tuple[int, ...]], card: int, rules: Rules | None = None
) -> list[dict[str, Any]]:
    view: View = {"rows": _rows(cards), "rules": (rules or Rules()).as_dict()}
    return felt.lay_out(view["rows"], outlook.of_card(view, card).landings)
