"""Mail addresses, in the one spelling in which they are stored and compared."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from core.api.inputs import tidy

MAX_ADDRESS_LENGTH = 254
MAX_LOCAL_PART_LENGTH = 64
# Quoted local parts, address literals and encoded words: mail software disagrees on who gets them.
AMBIGUOUS = ('"', "[", "=?")


def address_key(typed: str) -> str:
    """Lower case, with an international domain in its ASCII form. Takes any text."""
    local_part, at, domain = tidy(typed).lower().rpartition("@")
    try:
        return local_part + at + domain.encode("idna").decode()
    except UnicodeError:
        return local_part + at + domain


def clean_address(typed: str) -> str:
    address = address_key(typed)
    validate_email(address)
    if (
        len(address) > MAX_ADDRESS_LENGTH
        or address.index("@") > MAX_LOCAL_PART_LENGTH
        or not address.isascii()
        or any(mark in address for mark in AMBIGUOUS)
    ):
        raise ValidationError(_("Enter a valid email address."), "invalid")
    return address
