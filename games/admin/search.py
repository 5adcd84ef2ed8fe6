"""Finding players and games by whatever a message about them holds. No hidden column is read."""

import re
from email.utils import parseaddr

from django.db.models import Q, QuerySet

from accounts.addresses import address_key
from accounts.models import User
from accounts.names import name_key
from games.models import Game, Invitation, Seat

# An id or its beginning: bare, in a link, or as the subject of a mail has it.
GAME_ID = re.compile(r"(?:.*(?:/games/(?:game/)?|#))?([0-9a-z]{6,12})(?:[/?#].*)?")
SUBJECT_PREFIX = re.compile(r"^(?:\w{2,3}: ?)*Take 6: ", re.IGNORECASE)


def address_in(term: str) -> str:
    """Also out of "Ana <ana@example.org>"."""
    return address_key((parseaddr(term)[1] if "<" in term else "") or term.removeprefix("mailto:"))


def accounts_matching(term: str) -> QuerySet[User]:
    if "@" in term:
        address = address_in(term)
        return User.objects.filter(Q(email__contains=address) | Q(pending_email=address))
    return User.objects.filter(Q(username_key__contains=name_key(term)) | Q(pk=term.lower()))


def game_id_in(term: str, column: str = "pk") -> Q:
    found = GAME_ID.fullmatch(term.lower())
    if found is None:
        return Q(pk__in=[])
    # A range, since SQLite answers LIKE without its index.
    return Q(**{f"{column}__range": (found[1], found[1].ljust(12, "z"))})


def games_matching(term: str) -> Q:
    seated = Seat.objects.filter(user__in=accounts_matching(term)).values("game")
    found = game_id_in(term) | _named(SUBJECT_PREFIX.sub("", term)) | Q(pk__in=seated)
    if "@" in term:
        found |= Q(pk__in=Invitation.objects.filter(email=address_in(term)).values("game"))
    # Gathered first, or a rare match would be looked for through the list's order, row by row.
    return Q(pk__in=Game.objects.filter(found).values("pk"))


def _named(name: str) -> Q:
    if name.isascii():
        return Q(name__icontains=name)
    # SQLite folds the case of ASCII letters only, and so does PostgreSQL in the C locale.
    spellings = {name, name.lower(), name.upper(), name.title(), name.capitalize()}
    return Q(*(Q(name__icontains=spelling) for spelling in spellings), _connector=Q.OR)
