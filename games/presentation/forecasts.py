"""Forecasts in words, for pages, mail and plain text. `games.rules.forecast` works them out."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.presentation.shapes import MoveDict, RowDict, RulesDict, View, as_move, own
from games.presentation.words import heads_text, listed, move_text, result
from games.rules import forecast as rules_forecast
from games.rules import specials
from games.rules.forecast import Forecast
from games.rules.options import STARTING_ROWS, Rules
from games.rules.state import Player, Revealed, Row, State


def of_options(view: View) -> list[tuple[MoveDict, Forecast]]:
    return list(zip(own(view)["options"], own(view)["forecasts"], strict=True))


def of_card(rules: RulesDict, rows: list[RowDict], card: int, row: int | None = None) -> Forecast:
    """For what is not among a view's options, such as a card with a row named in advance."""
    state = _bare_table(rules, rows)
    return rules_forecast.of_card(state, card, state.row(row) if row else None)


def rows_after_special(view: View, option: MoveDict) -> list[RowDict]:
    """The rows once one of the viewer's options is used. Some specials place the card as well."""
    you = own(view)
    state = replace(
        _bare_table(view["rules"], view["rows"]),
        players=(Player(seat=1, hand=tuple(you["hand"]), specials=tuple(you["specials"])),),
        revealed=(Revealed(seat=1, card=view["revealed"][0]["card"]),),
    )
    after, _events = specials.use(state, as_move(option))
    return [cast(RowDict, row.as_dict()) for row in after.rows]


def _bare_table(rules: RulesDict, rows: list[RowDict]) -> State:
    laid = (Row(each["row"], tuple(each["cards"]), each["limit"], each["stopped"]) for each in rows)
    return State(Rules(**rules), players=(), rows=tuple(laid))


def asks_for_rows(view: View) -> bool:
    """Whether the game would stop for this viewer to choose a row."""
    return view["ask_rows"] and not (view["you"] and view["you"]["auto_row"])


def fitting_nowhere(view: View, cards: Iterable[int]) -> str:
    """A sentence on which of these cards would stop a plan. Empty if none would."""
    if view["draft_pool"] or not asks_for_rows(view):
        return ""
    low = [card for card in cards if not of_card(view["rules"], view["rows"], card)["rows"]]
    if not low:
        return ""
    return ngettext(
        "As the table stands, the %(cards)s fits nowhere.",
        "As the table stands, these cards fit nowhere: %(cards)s.",
        len(low),
    ) % {"cards": listed(low)}


def caption(view: View, forecast: Forecast) -> str:
    """Short enough to stand under a card."""
    if not forecast["rows"]:
        return _("too low") if view["rules"]["placement"] == "right" else _("no fit")
    return f"{_where(forecast)} {_('full')}" if forecast["takes"] else _where(forecast)


def hint(view: View, forecast: Forecast) -> str:
    """For one line beside a card."""
    if not forecast["rows"]:
        return _("%(why)s: takes a row") % {"why": caption(view, forecast)}
    values = {"row": _where(forecast), "heads": heads_text(forecast["heads"])}
    return _("%(row)s is full: takes %(heads)s") % values if forecast["takes"] else values["row"]


def row_choice(forecast: Forecast) -> str:
    """With both ends in play, the choice can be between two rows that have room."""
    label = _("Take row %(row)s: %(heads)s") if forecast["takes"] else _("Put it in row %(row)s")
    return label % {"row": forecast["rows"][0], "heads": heads_text(forecast["heads"])}


def outcome(forecast: Forecast) -> str:
    """What becomes of the card that is being placed, after a special or without one."""
    if not forecast["rows"]:
        said = _("Your card fits nowhere and takes a row: %(heads)s for the cheapest.")
    elif forecast["takes"]:
        said = _("Your card takes %(row)s: %(heads)s.")
    else:
        said = _("Your card goes in %(row)s, and takes nothing.")
    return said % {"row": _where(forecast), "heads": heads_text(forecast["heads"])}


def sentence(view: View, card: int, forecast: Forecast) -> str:
    if not forecast["rows"]:
        if view["rules"]["placement"] == "right":
            return _("The %(card)s is too low for every row, so you take one.") % {"card": card}
        return _("The %(card)s fits at no end, so you take a row.") % {"card": card}
    cards = next(row["cards"] for row in view["rows"] if row["row"] == forecast["rows"][0])
    if len(forecast["rows"]) > 1 and not asks_for_rows(view):
        said = _(
            "The %(card)s is as close to row %(row)s as to row %(other)s: the cheaper gets it."
        )
    elif len(forecast["rows"]) > 1:
        said = _("The %(card)s is as close to row %(row)s as to row %(other)s: you would choose.")
    elif forecast["takes"]:
        said = _("The %(card)s would overfill row %(row)s, and you would take %(heads)s.")
    elif card < cards[0]:
        said = _("The %(card)s would go in row %(row)s, before the %(first)s.")
    else:
        said = _("The %(card)s would go in row %(row)s, after the %(last)s.")
    return said % {
        "card": card,
        "row": forecast["rows"][0],
        "other": forecast["rows"][-1],
        "heads": heads_text(forecast["heads"]),
        "first": cards[0],
        "last": cards[-1],
    }


def situation(view: View) -> list[str]:
    """What the viewer has done, or what is about to happen to the card that they have played."""
    if view["status"] == "finished":
        return [result(view["winners"], view["players"])]
    you = own(view)
    if you["options"] and you["move"]:
        changeable = _("Your move: %(move)s. You can change it until everyone has moved.")
        return [changeable % {"move": move_text(as_move(you["move"]))}]
    if not you["options"] or not view["revealed"]:
        return []
    card = view["revealed"][0]["card"]
    forecast = of_card(view["rules"], view["rows"], card)
    is_row_step = view["phase"] == "choose_row"
    if not forecast["rows"] and not (is_row_step or asks_for_rows(view)):
        said = _("Your %(card)s fits in no row, so it takes the row you named, or the cheapest.")
    elif not forecast["rows"]:
        said = _("Your %(card)s fits in no row, so it takes a row of your choice.")
    elif len(forecast["rows"]) > 1:
        said = _("Your %(card)s is equally close to two rows, so you choose between them.")
    elif forecast["takes"]:
        said = _("Your %(card)s is about to take row %(row)s, which is full.")
    else:
        said = _("Your %(card)s is about to go in row %(row)s.")
    lines = [said % {"card": card, "row": forecast["rows"] and forecast["rows"][0]}]
    if is_row_step and you["from_queue"]:
        lines.append(_("This card came from your plan, and the game waits until you choose."))
    fifth = _("With five rows out, a row that is taken leaves the table, and your card counts too.")
    return [*lines, fifth] if len(view["rows"]) > STARTING_ROWS else lines


def _where(forecast: Forecast) -> str:
    return _("row %(row)s") % {"row": "/".join(map(str, forecast["rows"]))}
