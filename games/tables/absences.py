"""Why someone who had a seat in a game, or was offered one, has none now."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from accounts.actions.blocks import blocked_either_way
from accounts.models import User
from core.problems import NOT_FOUND, Problem
from games.models import Game, Invitation
from games.problems import no_such_game

SEATING_EVENTS = ("player_joined", "player_left", "seat_reassigned")


class Absence(StrEnum):
    LEFT = "left"
    REMOVED = "removed"
    REPLACED = "replaced"
    DECLINED = "declined"
    REVOKED = "revoked"
    INVITED_AGAIN = "invited_again"
    STARTED = "started"
    CANCELLED = "cancelled"

    @property
    def text(self) -> str:
        return str(_TEXTS[self])


_TEXTS = {
    Absence.LEFT: _("You have left this game."),
    Absence.REMOVED: _("The host has removed you from this game."),
    Absence.REPLACED: _("An administrator has given your seat to someone else."),
    Absence.DECLINED: _("You have declined the invitation."),
    Absence.REVOKED: _("Your invitation was withdrawn."),
    Absence.INVITED_AGAIN: _("This invitation is closed, but another holds a seat for you."),
    Absence.STARTED: _("This game began without you."),
    Absence.CANCELLED: _("This game was cancelled before it began."),
}
USE_THE_OTHER = _(
    "Use the other invitation’s mail. If you have an account, it is also on your start page."
)


@dataclass(frozen=True)
class Departure:
    why: Absence
    at: datetime


def departure(game: Game, user_id: str) -> Departure | None:
    """How the account last lost its seat, unless it has sat down again since."""
    found, own_seat = None, None
    for event in game.events.filter(type__in=SEATING_EVENTS).order_by("seq"):
        seat, is_own = event.public["seat"], event.public.get("user_id") == user_id
        if event.type == "player_left" and is_own:
            why = Absence.REMOVED if event.public["reason"] == "removed" else Absence.LEFT
            found, own_seat = Departure(why, event.at), None
        elif is_own:
            found, own_seat = None, seat
        elif event.type == "player_left" and own_seat and seat < own_seat:
            own_seat -= 1
        elif event.type == "seat_reassigned" and seat == own_seat:
            found, own_seat = Departure(Absence.REPLACED, event.at), None
    return found


def absence(game: Game, user: User) -> Absence | None:
    """For an account with no seat and no pending invitation. None for an outsider."""
    gone = departure(game, user.pk)
    invitations = game.invitations.filter(Invitation.addressed_to(user))
    if gone:
        invitations = invitations.filter(created_at__gt=gone.at)
    latest = invitations.order_by("created_at").last()
    return (latest and of_invitation(game, latest)) or (gone.why if gone else None)


def of_invitation(game: Game, invitation: Invitation) -> Absence | None:
    """None while it is pending, and once it is accepted, unless its reader has another."""
    if invitation.status != Invitation.Status.PENDING and _has_another(invitation):
        return Absence.INVITED_AGAIN
    closed: dict[str, Absence] = {
        Invitation.Status.DECLINED: Absence.DECLINED,
        Invitation.Status.REVOKED: Absence.REVOKED,
        Invitation.Status.LAPSED: of_latecomer(game),
    }
    return closed.get(invitation.status)


def _has_another(closed: Invitation) -> bool:
    """The closed one's link does not stand in for it: it may have been revoked for leaking."""
    pending = Invitation.objects.filter(game=closed.game_id, status=Invitation.Status.PENDING)
    if user := closed.recipient():
        own = pending.filter(Invitation.addressed_to(user))
        return own.exclude(blocked_either_way(user.pk, "inviter")).exists()
    return pending.filter(email=closed.email).exists()


def of_latecomer(game: Game) -> Absence:
    return Absence.STARTED if game.started_at else Absence.CANCELLED


def not_found(game: Game, user: User) -> Problem:
    """The refusal to show a private game. Only those who knew of it are told why."""
    why = absence(game, user)
    return NOT_FOUND(why.text) if why else no_such_game()
