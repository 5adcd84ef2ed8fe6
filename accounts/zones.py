from functools import cache
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# Files in a system's zone folder that name no place.
NOT_ZONES = {"localtime", "Factory"}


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
