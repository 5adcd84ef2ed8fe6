"""The game's nouns in the reader's language, for mail, pushes and pages."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.utils import dateformat, timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from games.rules.moves import NO_SPECIAL

# Each name is also a word that the reader of replies knows.
SPECIAL_NAMES = {
    "fifth_row": pgettext_lazy("special", "Fifth row"),
    "take_seven": pgettext_lazy("special", "Take seven"),
    "stop": pgettext_lazy("special", "Stop"),
    "replace": pgettext_lazy("special", "Replace"),
    "shift": pgettext_lazy("special", "Shift"),
    "insert": pgettext_lazy("special", "Insert"),
    "plus": pgettext_lazy("special", "Plus"),
}
SPECIAL_EFFECTS = {
    "fifth_row": gettext_lazy("Your card starts a fifth row."),
    "take_seven": gettext_lazy("Your card joins a full row without taking it."),
    "stop": gettext_lazy("Blocks one row until any row is taken."),
    "replace": gettext_lazy("Take your card back and play another."),
    "shift": gettext_lazy("Moves a card on the table into another row."),
    "insert": gettext_lazy("Your card goes between two cards of a row."),
    "plus": gettext_lazy("The worst card of the row you take is subtracted, not added."),
}


def heads_text(count: int) -> str:
    return ngettext("%(count)s head", "%(count)s heads", abs(count)) % {"count": count}


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def move_text(move: dict[str, Any]) -> str:
    """One of a view's options, as a short label: "Card 42", "Shift: card 12, row 4"."""
    if move.get("special") == NO_SPECIAL:
        return _("Use no special")
    details = [_("card %(card)s") % move] if "card" in move else []
    details += [_("row %(row)s") % move] if "row" in move else []
    details += [_("cheapest row if needed")] if move.get("cheapest") else []
    if "special" in move:
        return ": ".join(filter(None, [str(SPECIAL_NAMES[move["special"]]), listed(details)]))
    return listed(details).capitalize()


def time_text(moment: str) -> str:
    """A time from a view or an event, in the active time zone, which it names."""
    local = timezone.localtime(datetime.fromisoformat(moment))
    # Translators: a Django date format, giving "Sunday 3 January, 19:00".
    written = dateformat.format(local, _("l j F, H:i"))
    return f"{written} ({timezone.get_current_timezone_name().replace('_', ' ')})"
