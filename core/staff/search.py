"""Finding accounts and games by whatever a message about them holds. No hidden column is read."""

import re
from email.utils import parseaddr
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import Q, QuerySet

from core.addresses import address_key

MOST_PLAYERS = 200
# An id or its beginning: bare, in a link, or as the subject of a mail has it.
GAME_ID = re.compile(r"(?:.*(?:/games/(?:game/)?|#))?([0-9a-z]{6,12})(?:[/?#].*)?")
OPENING = "([\"'“‘«¿¡"
CLOSING = re.compile(r"[.,;:!?…)\]\"'”’»]{1,4}$")


def bare(term: str) -> str:
    """Without the punctuation of the sentence that it was copied from."""
    # In "Ana" <ana@example.org>, the quotes belong to the address.
    opened = term if "<" in term else term.lstrip(OPENING)
    return CLOSING.sub("", opened).strip() or term


def address_in(term: str) -> str:
    """Also out of "Ana <ana@example.org>"."""
    return address_key((parseaddr(term)[1] if "<" in term else "") or term.removeprefix("mailto:"))


def accounts_matching(term: str) -> QuerySet[Any]:
    accounts = get_user_model().objects
    if "@" in term:
        address = address_in(term)
        return accounts.filter(Q(email__contains=address) | Q(pending_email=address))
    return accounts.named_like(term) | accounts.filter(pk=term.lower())


def players_matching(term: str) -> list[str]:
    """Their ids. A term that fits too many, such as one letter, has to match exactly."""
    ids = list(accounts_matching(term).values_list("pk", flat=True)[: MOST_PLAYERS + 1])
    if len(ids) <= MOST_PLAYERS:
        return ids
    accounts = get_user_model().objects
    whole = accounts.verified(address_in(term)) if "@" in term else accounts.named(term)
    return list(whole.values_list("pk", flat=True))


def game_id_in(term: str, column: str = "pk") -> Q:
    found = GAME_ID.fullmatch(term.lower())
    if found is None:
        return Q(pk__in=[])
    # A range, since SQLite answers LIKE without its index.
    return Q(**{f"{column}__range": (found[1], found[1].ljust(12, "z"))})
