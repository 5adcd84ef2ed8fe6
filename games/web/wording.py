"""A game's name, rules and clock in words."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from games import rulebook
from games.phrases import listed
from games.rules.options import PRESETS
from games.views import View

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


def title(view: View) -> str:
    return str(view["name"] or _("Game #%(id)s") % {"id": view["id"][:6]})


def rules_text(rules: dict[str, Any]) -> str:
    """The preset, how the game ends, and whatever else differs from the preset."""
    preset = PRESETS[rules["preset"]].as_dict()
    parts = [str(rulebook.PRESETS[rules["preset"]][0]), _ending(rules)]
    parts += [
        str(texts[rules[name]])
        for name, texts in OPTION_VALUES.items()
        if rules[name] != preset[name]
    ]
    if rules["row_limit"] != preset["row_limit"]:
        parts.append(_("Rows of %(row_limit)s") % rules)
    return " · ".join(parts)


def _ending(rules: dict[str, Any]) -> str:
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
    names = listed(player["name"] for player in view["players"] if player["awaited"])
    return _("Waiting for %(names)s") % {"names": names} if names else _("Placing the cards…")
