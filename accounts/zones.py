from functools import cache
from unicodedata import normalize
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global
from django.core.exceptions import ValidationError
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext as _

# Files in a system's zone folder that name no place.
NOT_ZONES = {"localtime", "Factory"}
REGIONS = {
    "Africa": pgettext_lazy("time zone", "Africa"),
    "America": pgettext_lazy("time zone", "America"),
    "Antarctica": pgettext_lazy("time zone", "Antarctica"),
    "Arctic": pgettext_lazy("time zone", "Arctic"),
    "Asia": pgettext_lazy("time zone", "Asia"),
    "Atlantic": pgettext_lazy("time zone", "Atlantic"),
    "Australia": pgettext_lazy("time zone", "Australia"),
    "Europe": pgettext_lazy("time zone", "Europe"),
    "Indian": pgettext_lazy("time zone", "Indian"),
    "Pacific": pgettext_lazy("time zone", "Pacific"),
}


@cache
def zone_names() -> dict[str, str]:
    """Every IANA time zone, by its name in lower case."""
    return {name.lower(): name for name in sorted(available_timezones() - NOT_ZONES)}


def clean_zone(typed: str) -> str:
    try:
        return zone_names()[typed.strip().lower().replace(" ", "_")]
    except KeyError:
        detail = _("This is not a time zone. Name one like Europe/Madrid.")
        raise ValidationError(detail, "invalid_choice") from None


def zone_label(name: str) -> str:
    """A zone in the active language: "America/New York", or "América/Nueva York"."""
    language = (get_language() or "en").partition("-")[0]
    if language == "en":
        return name.replace("_", " ")
    # Old names, such as US/Eastern, are translated under the name of their city.
    known_as: str = get_global("zone_aliases").get(name, name)
    region, _slash, place = known_as.partition("/")
    if region not in REGIONS:
        return known_as.removeprefix("Etc/")
    city = Locale(language).time_zones.get(known_as, {}).get("city")
    return f"{REGIONS[region]}/{city or place.rpartition('/')[2].replace('_', ' ')}"


def zone_choices(chosen: str) -> list[tuple[str, str]]:
    """Names with their labels, for a menu. Of those that share a label, one stands for all."""
    # The last of them wins: the chosen one, or else one that is named after its region.
    names = sorted(zone_names().values(), key=lambda name: name.partition("/")[0] in REGIONS)
    by_label = {zone_label(name): name for name in (*names, chosen)}
    in_order = sorted(by_label, key=lambda label: normalize("NFD", label).encode("ascii", "ignore"))
    return [(by_label[label], label) for label in in_order]
