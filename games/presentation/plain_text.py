"""A view as plain text, for a terminal."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from games.presentation import forecasts
from games.presentation.names import name_of
from games.presentation.rulebook import PRESETS, SPECIAL_NAMES
from games.presentation.shapes import MoveDict, PlayerDict, View, as_move
from games.presentation.words import has_to_move, heads_text, listed, move_text
from games.rules.cards import heads

STATUSES = {
    "open": pgettext_lazy("game", "open"),
    "active": pgettext_lazy("game", "active"),
    "paused": pgettext_lazy("game", "paused"),
    "finished": pgettext_lazy("game", "finished"),
    "cancelled": pgettext_lazy("game", "cancelled"),
}
PHASES = {
    "draft": pgettext_lazy("phase", "draft"),
    "choose_card": pgettext_lazy("phase", "choose a card"),
    "choose_row": pgettext_lazy("phase", "choose a row"),
    "choose_special": pgettext_lazy("phase", "choose a special"),
    "resolving": pgettext_lazy("phase", "placing the cards"),
}


def draw(view: View) -> str:
    parts = [_heading(view), _rows(view), _face_up(view), _players(view), _you(view)]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def _cards(cards: list[int]) -> str:
    """Each card with a star per head, if it has more than the usual one."""
    return " ".join(f"{card}{'*' * heads(card) if heads(card) > 1 else ''}" for card in cards)


def _heading(view: View) -> list[str]:
    preset = PRESETS[view["rules"]["preset"]][0]
    title = f"{view['name'] or view['id']} ({preset}): {STATUSES[view['status']]}"
    if view["status"] == "open":
        taken = _("%(taken)s of %(seats)s seats taken")
        lines = [title, taken % {"taken": len(view["players"]), "seats": view["seats"]}]
        return lines + ([_("Invite code: %(invite_code)s") % view] if view["invite_code"] else [])
    if view["phase"] is None:
        return [title]
    moment = _("Round %(round)s, turn %(turn)s, step %(step)s: %(phase)s")
    lines = [title, moment % {**view, "phase": PHASES[view["phase"]]}]
    return lines + ([_("Deadline: %(deadline)s") % view] if view["deadline"] else [])


def _rows(view: View) -> list[str]:
    stopped = _("stopped")
    return [
        _("Row %(row)s, heads: %(heads)2d") % row
        + f" | {_cards(row['cards'])}{' _' * (row['limit'] - len(row['cards']))}"
        + (f" ({stopped})" if row["stopped"] else "")
        for row in view["rows"]
    ]


def _face_up(view: View) -> list[str]:
    if view["draft_pool"]:
        return [_("To pick from: %(cards)s") % {"cards": _cards(view["draft_pool"])}]
    shown = ", ".join(
        f"{each['card']} ({name_of(view['players'][each['seat'] - 1])})"
        for each in view["revealed"]
    )
    return [_("Revealed: %(cards)s") % {"cards": shown}] if shown else []


def _players(view: View) -> list[str]:
    width = max((len(name_of(player)) for player in view["players"]), default=0)
    return [_("Heads taken (fewest wins):")] + [
        f"{p['seat']:>3} {name_of(p):<{width}} {p['score']:>3}  {_remarks(view, p)}".rstrip()
        for p in view["players"]
    ]


def _remarks(view: View, player: PlayerDict) -> str:
    is_own = view["you"] is not None and view["you"]["seat"] == player["seat"]
    to_move = pgettext("said of the reader", "to move") if is_own else _("to move")
    remarks = {
        _("you"): is_own,
        to_move: has_to_move(player),
        _("winner"): player["seat"] in view["winners"],
        _("away"): player["state"] == "away",
        _("autopilot"): player["state"] == "autopilot",
        _("resigned"): player["state"] == "resigned",
    }
    return ", ".join(remark for remark, applies in remarks.items() if applies)


def _you(view: View) -> list[str]:
    you = view["you"]
    if not you or not (you["hand"] or you["options"]):
        return []
    lines = [_("Your hand: %(cards)s") % {"cards": _cards(you["hand"])}]
    if you["specials"]:
        specials = listed(SPECIAL_NAMES[kind] for kind in you["specials"])
        lines.append(_("Your specials: %(specials)s") % {"specials": specials})
    if you["move"]:
        lines.append(_("Your move: %(move)s") % {"move": _move(you["move"])})
    for number, (option, forecast) in enumerate(forecasts.of_options(view), 1):
        if view["phase"] == "choose_card":
            lines.append(f"{option['card']:>5}  {forecasts.hint(view, forecast)}")
        elif view["phase"] != "draft":
            label = _("Option %(number)s: %(move)s") % {"number": number, "move": _move(option)}
            lines.append(f"{label} ({heads_text(forecast['heads'])})")
    return lines


def _move(move: MoveDict) -> str:
    return move_text(as_move(move)).lower()
