"""Finding players and games by whatever a message about them holds. No hidden column is read."""

import re
from email.utils import parseaddr

from django.db.models import Q, QuerySet

from accounts.addresses import address_key
from accounts.models import User
from accounts.names import name_key
from games.models import Game, Invitation, Seat

MOST_PLAYERS = 200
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


def players_matching(term: str) -> list[str]:
    """Their ids. What fits a crowd, as a single letter does, counts only where it is the whole."""
    ids = list(accounts_matching(term).values_list("pk", flat=True)[: MOST_PLAYERS + 1])
    if len(ids) <= MOST_PLAYERS:
        return ids
    whole = User.objects.verified(address_in(term)) if "@" in term else User.objects.named(term)
    return list(whole.values_list("pk", flat=True))


def game_id_in(term: str, column: str = "pk") -> Q:
    found = GAME_ID.fullmatch(term.lower())
    if found is None:
        return Q(pk__in=[])
    # A range, since SQLite answers LIKE without its index.
    return Q(**{f"{column}__range": (found[1], found[1].ljust(12, "z"))})


def games_matching(term: str) -> Q:
    named = Game.objects.filter(game_id_in(term) | _named(SUBJECT_PREFIX.sub("", term)))
    seated = Seat.objects.filter(user__in=players_matching(term))
    invited = Invitation.objects.filter(email=address_in(term)).exclude(email="")
    # A union, since PostgreSQL runs a large subquery under an OR again for every game.
    return Q(pk__in=named.values("pk").union(seated.values("game"), invited.values("game")))


def _named(name: str) -> Q:
    if name.isascii():
        return Q(name__icontains=name)
    # SQLite folds the case of ASCII letters only, and so does PostgreSQL in the C locale.
    spellings = {name, name.lower(), name.upper(), name.title(), name.capitalize()}
    return Q(*(Q(name__icontains=spelling) for spelling in spellings), _connector=Q.OR)
