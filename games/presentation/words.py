"""The game in the reader's language, for mail, pushes and pages."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.utils import dateformat, timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from accounts.zones import zone_label
from games.models import Invitation
from games.presentation import rulebook
from games.presentation.names import name_of
from games.presentation.shapes import Named, PlayerDict, RulesDict, View, own
from games.rules.moves import NO_SPECIAL, Move
from games.rules.options import PRESETS

BOT_LEVELS = {
    "random": pgettext_lazy("bot", "Random"),
    "normal": pgettext_lazy("bot", "Normal"),
    "hard": pgettext_lazy("bot", "Hard"),
}
OPTION_VALUES: dict[str, dict[Any, Any]] = {
    "deck": {"full": gettext_lazy("All 104 cards"), "tight": gettext_lazy("Tight deck")},
    "between_rounds": {
        "keep_rows": gettext_lazy("Rows stay between rounds"),
        "fresh_rows": gettext_lazy("New rows each round"),
    },
    "deal": {"random": gettext_lazy("Shuffled hands"), "draft": gettext_lazy("Drafted hands")},
    "placement": {
        "right": gettext_lazy("Rows grow at the right"),
        "both_ends": gettext_lazy("Rows grow at both ends"),
    },
    "specials": {False: gettext_lazy("No special cards"), True: gettext_lazy("Special cards")},
}


def heads_text(count: int) -> str:
    return ngettext("%(count)s head", "%(count)s heads", abs(count)) % {"count": count}


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def move_text(move: Move) -> str:
    """A short label: "Card 42", "Shift: card 12, row 4"."""
    if move.special == NO_SPECIAL:
        return _("Use no special")
    details = [_("card %(card)s") % {"card": move.card}] if move.card else []
    details += [_("row %(row)s") % {"row": move.row}] if move.row else []
    details += [_("cheapest row if needed")] if move.cheapest else []
    if move.special:
        return ": ".join(filter(None, [str(rulebook.SPECIAL_NAMES[move.special]), listed(details)]))
    return listed(details).capitalize()


def time_text(moment: str) -> str:
    """A time from a view or an event, in the active time zone, which it names."""
    local = timezone.localtime(datetime.fromisoformat(moment))
    # Translators: a Django date format, giving "Sunday 3 January, 19:00".
    written = dateformat.format(local, _("l j F, H:i"))
    return f"{written} ({zone_label(timezone.get_current_timezone_name())})"


def title(view: View) -> str:
    return title_of(view["id"], view["name"])


def title_of(game_id: str, name: str) -> str:
    return name or _("Game #%(id)s") % {"id": game_id[:6]}


def rules_text(rules: RulesDict) -> str:
    """The preset, how the game ends, and whatever else differs from the preset."""
    preset = PRESETS[rules["preset"]].as_dict()
    parts = [str(rulebook.PRESETS[rules["preset"]][0]), _ending(rules)]
    parts += [
        str(OPTION_VALUES[name][value])
        for name, value in rules.items()
        if name in OPTION_VALUES and value != preset[name]
    ]
    if rules["row_limit"] != preset["row_limit"]:
        parts.append(_("Rows of %(row_limit)s") % rules)
    return " · ".join(parts)


def _ending(rules: RulesDict) -> str:
    if rules["rounds"]:
        return ngettext("%(rounds)s round", "%(rounds)s rounds", rules["rounds"]) % rules
    return _("Up to %(target)s heads") % rules


def duration(seconds: int) -> str:
    if seconds < 60:
        return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}
    now = timezone.now()
    return timeuntil(now + timedelta(seconds=seconds), now)


def time_left(view: View) -> str:
    """Rounded, so that a fresh two-day clock reads "2 days"."""
    if not view["deadline"]:
        return ""
    seconds = (datetime.fromisoformat(view["deadline"]) - timezone.now()).total_seconds()
    if seconds < 60:
        return _("Under a minute left")
    unit = 3600 if seconds > 3 * 3600 else 60
    return _("%(time)s left") % {"time": duration(round(seconds / unit) * unit)}


def waiting_for(view: View) -> str:
    names = listed(name_of(player) for player in view["players"] if has_to_move(player))
    return _("Waiting for %(names)s") % {"names": names} if names else _("Placing the cards…")


def has_to_move(player: PlayerDict) -> bool:
    """A seat on autopilot may still move, but nobody waits for it."""
    return player["awaited"] and player["state"] != "autopilot"


def is_awaited(view: View) -> bool:
    return has_to_move(view["players"][own(view)["seat"] - 1])


def headline(view: View) -> str:
    """It names no card, so it can stand on a locked screen."""
    match view["status"]:
        case "open":
            return _("The game has not started yet")
        case "paused":
            return _("The game is paused")
        case "cancelled":
            return _("The game was cancelled")
        case "finished" if own(view)["seat"] in view["winners"]:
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
    }[view["phase"] or ""]


def goal(rules: RulesDict) -> str:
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


def result(winners: Sequence[int], players: Sequence[Named]) -> str:
    names = listed(name_of(players[seat - 1]) for seat in winners)
    won = ngettext("%(names)s won.", "%(names)s share the win.", len(winners))
    return won % {"names": names} if winners else ""


def subject_of(view: View) -> str:
    """The same for a whole game, or Gmail would break its thread."""
    return f"Take 6: {view['name']}" if view["name"] else f"Take 6 #{view['id'][:6]}"


def invitation_headline(invitation: Invitation, named: bool) -> str:
    if named and invitation.inviter:
        return _("%(name)s invites you to play") % {"name": invitation.inviter.label}
    return _("You are invited to a game of Take 6")
