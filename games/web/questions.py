"""The open step's question as a form, for each of the four phases."""

from typing import Any

from games.presentation import forecasts
from games.presentation.shapes import MoveDict, View
from games.rules.forecast import Forecast
from games.web.row_layout import landings
from games.web.special_question import which_special

Question = dict[str, Any]


def ask(view: View) -> Question:
    """Empty if the step asks nothing of this viewer."""
    if not (view["you"] and view["you"]["options"]):
        return {}
    options = forecasts.of_options(view)
    match view["phase"]:
        case "choose_card":
            question = which_card(view, {move["card"]: forecast for move, forecast in options})
        case "choose_row":
            question = _which_row(view, options)
        case "choose_special":
            question = which_special(view)
        case _:
            question = {}
    return question | {"template": f"games/web/questions/{view['phase']}.html"}


def which_card(view: View, by_card: dict[int, Forecast]) -> Question:
    rules, rows = view["rules"], view["rows"]
    picks = {card: pick for pick, card in enumerate(by_card, 1)}
    low_cards = [card for card, forecast in by_card.items() if not forecast["rows"]]

    def prices(row: int) -> dict[int, int]:
        """By pick: with five rows out, the card that takes a row is part of its price."""
        return {
            picks[card]: forecasts.of_card(rules, rows, card, row)["heads"] for card in low_cards
        }

    return {
        "cards": [
            {
                "pick": picks[card],
                "card": card,
                "text": forecasts.sentence(view, card, told),
                **told,
            }
            for card, told in by_card.items()
        ],
        "landings": [each for card in picks for each in landings(rules, rows, card, picks[card])],
        "low_cards": low_cards,
        "can_wait": forecasts.asks_for_rows(view),
        "open_rows": [(row["row"], prices(row["row"])) for row in rows if not row["stopped"]],
    }


def _which_row(view: View, options: list[tuple[MoveDict, Forecast]]) -> Question:
    card = view["revealed"][0]["card"]
    rows = [
        (landing, forecast["heads"])
        for pick, (move, forecast) in enumerate(options, 1)
        for landing in landings(view["rules"], view["rows"], card, pick, move["row"])
    ]
    return {"landings": [landing for landing, _price in rows], "rows": rows}
