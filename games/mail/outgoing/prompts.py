"""What a view asks of its player, and how to answer. Quoted words are ones the reader knows."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import narration
from games.mail.outgoing.board import rows_for
from games.phrases import move_text
from games.rules.options import STARTING_ROWS
from games.views import View


def is_awaited(view: View) -> bool:
    return bool(view["players"][view["you"]["seat"] - 1]["awaited"])


def headline(view: View) -> str:
    """It names no card, so it can stand on a locked screen."""
    match view["status"]:
        case "open":
            return _("The game has not started yet")
        case "paused":
            return _("The game is paused")
        case "cancelled":
            return _("The game was cancelled")
        case "finished" if view["you"]["seat"] in view["winners"]:
            return _("Game over: you won!")
        case "finished":
            return _("Game over")
    if not is_awaited(view):
        return _("Waiting for the others")
    return {
        "choose_card": _("Your turn: play a card"),
        "choose_row": _("Your turn: choose a row"),
        "choose_special": _("Your turn: use a special?"),
        "draft": _("Your turn: pick a card"),
    }[view["phase"]]


def situation(view: View) -> list[str]:
    if view["status"] == "finished":
        return [narration.result(view["winners"], view)]
    you = view["you"]
    if you["options"] and you["move"]:
        changeable = _("Your move: %(move)s. You can change it until everyone has moved.")
        return [changeable % {"move": move_text(you["move"])}]
    if not you["options"] or not view["revealed"]:
        return []
    return _about_placing(view, view["revealed"][0]["card"])


def _about_placing(view: View, card: int) -> list[str]:
    rows = rows_for(view, card)
    values = {"card": card, "row": rows and rows[0].number}
    if not rows:
        said = _("Your %(card)s fits in no row, so it takes a row of your choice.")
    elif len(rows) > 1:
        said = _("Your %(card)s is equally close to two rows, so you choose between them.")
    elif rows[0].is_full:
        said = _("Your %(card)s is about to take row %(row)s, which is full.")
    else:
        said = _("Your %(card)s is about to go in row %(row)s.")
    fifth = _("With five rows out, a row that is taken leaves the table, and your card counts too.")
    return [said % values, *([fifth] if len(view["rows"]) > STARTING_ROWS else [])]


def how_to_reply(view: View) -> list[str]:
    options = view["you"]["options"]
    if not options:
        return []
    match view["phase"]:
        case "choose_row":
            return [
                _("Reply with the row, such as “row %(row)s”, or with “cheapest”.") % options[0]
            ]
        case "choose_special":
            return [_("Reply with the number of an option, such as “1”.")]
    said = [_("Reply with the number of a card, such as “%(card)s”.") % options[-1]]
    if view["phase"] == "choose_card":
        too_low = [option for option in options if not rows_for(view, option["card"])]
        ahead = _(
            "To save a wait, add the row to take: “%(card)s row %(row)s” or “%(card)s cheapest”."
        )
        said += [ahead % (option | {"row": view["rows"][0]["row"]}) for option in too_low[:1]]
    return said


def goal(rules: dict[str, int | None]) -> str:
    if rounds := rules["rounds"]:
        return ngettext(
            "Fewest heads wins. The game lasts %(rounds)s round.",
            "Fewest heads wins. The game lasts %(rounds)s rounds.",
            rounds,
        ) % {"rounds": rounds}
    return (
        _("Fewest heads wins. The game ends after a round in which someone reaches %(target)s.")
        % rules
    )


def primer(view: View) -> str:
    """The rules in brief, for a player's first round: some will have seen nothing but mail."""
    if view["round"] != 1 or view["phase"] != "choose_card":
        return ""
    if view["rules"]["placement"] == "both_ends":
        where = _("A card goes at the nearest end of a row, left or right.")
    else:
        where = _("A card goes after the closest row end below it.")
    return " ".join(
        [
            _("Everyone plays a card in secret, and they are placed from the lowest up."),
            where,
            _("If that row is full, or the card fits nowhere, you take a row and its heads."),
        ]
    )
