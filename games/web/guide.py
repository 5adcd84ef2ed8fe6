"""How to play. Its examples are drawn by the code that draws the table."""

from collections.abc import Sequence
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.presentation import rulebook
from games.presentation.rulebook import SPECIAL_NAMES
from games.presentation.shapes import RowDict, RulesDict
from games.rules.options import Rules
from games.rules.state import Row
from games.web import row_layout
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
        "too_low": _example(ROWS, 7, row=4),
        "after": row_layout.lay_out(_rows(ROWS_AFTER_THE_TURN), fresh=[7, 29, 45]),
        "turn": THE_TURN,
        "both_ends": _example(((10, 14), (20, 31)), 18, placement="both_ends"),
        "presets": rulebook.PRESETS.values(),
        "specials": [
            (SPECIAL_NAMES[kind], text) for kind, text in rulebook.SPECIAL_EFFECTS.items()
        ],
    }
    return show(request, "guide", context)


def _rows(cards: Sequence[tuple[int, ...]]) -> list[RowDict]:
    rows = (Row(number, row, Rules().row_limit) for number, row in enumerate(cards, 1))
    return [cast(RowDict, row.as_dict()) for row in rows]


def _example(
    cards: Sequence[tuple[int, ...]], card: int, row: int | None = None, placement: str = "right"
) -> list[dict[str, Any]]:
    rules = cast(RulesDict, Rules(placement=placement).as_dict())
    rows = _rows(cards)
    return row_layout.lay_out(rows, row_layout.landings(rules, rows, card, chosen=row))
