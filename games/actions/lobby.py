"""Joining, leaving and starting an open game. Repeating any of these succeeds."""

from datetime import timedelta

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.actions.blocks import kept_apart
from accounts.models import User
from accounts.problems import GUEST_NOT_ALLOWED
from core.ids import random_id
from core.ratelimits import RateLimit
from games.actions import allowances, creation, ending, held_seats, seating
from games.actions.changing import changing
from games.models import Invitation, Seat, Status, Visibility
from games.problems import (
    CANNOT_JOIN,
    GAME_ENDED,
    GAME_FULL,
    GAME_STARTED,
    NOT_APPLICABLE,
    NOT_HOST,
    PEOPLE_ONLY,
    RESIGNED,
    TOO_FEW_PLAYERS,
)
from games.rules.options import MIN_SEATS
from games.tables import absences, people_only
from games.tables.absences import Absence
from games.tables.table import LockedTable, Table

LINKS_PER_ACCOUNT = RateLimit(
    "invite-link", 50, timedelta(days=1), gettext_lazy("You have replaced too many invite links.")
)


def join(user: User, game_id: str, invite_code: str = "", salt: str = "") -> tuple[Table, bool]:
    """The table, and whether the seat is new."""
    with held_seats.marking_refusals(game_id, user), changing(game_id) as table:
        has_code = constant_time_compare(invite_code.lower(), table.game.invite_code)
        if not (has_code or table.is_visible_to(user)):
            raise absences.not_found(table.game, user)
        is_new = table.seat_of(user.pk) is None
        if user.is_guest and is_new and not (has_code or table.invitations_for(user)):
            raise GUEST_NOT_ALLOWED(_("A guest joins by invite link. Add a mail address first."))
        admit(table, user, table.invitations_for(user), salt)
    return table, is_new


def admit(table: LockedTable, user: User, invitations: list[Invitation], salt: str) -> None:
    """Seat the user, on a free seat or on one that these invitations hold."""
    for invitation in invitations:
        # An account that came with the link of another address is not tied to that address.
        if invitation.is_for(user):
            invitation.user = user
        seating.close_invitation(table, invitation, Invitation.Status.ACCEPTED)
    if table.seat_of(user.pk):
        return
    if table.game.status == Status.CANCELLED:
        raise GAME_ENDED()
    if table.game.started_at:
        raise GAME_FULL(Absence.STARTED.text)
    if people_only.keeps_out(table.game, user):
        raise CANNOT_JOIN(str(PEOPLE_ONLY))
    if is_kept_out(table, user, invitations):
        raise CANNOT_JOIN(Absence.REMOVED.text)
    allowances.check_joining(table, user)
    held_seats.make_room(table)
    if table.free_seats < 1:
        raise GAME_FULL(_("The remaining seats are held for people who were invited."))
    players = [seat.user_id for seat in table.seats if seat.user_id]
    if kept_apart(user.pk, *players):
        is_own = user.blocks.filter(blocked__in=players).exists()
        raise CANNOT_JOIN(_("You have blocked a player of this game.") if is_own else "")
    creation.check_room_for_a_game(user)
    seating.seat_person(table, user, salt)
    seating.start_if_full(table)


def is_kept_out(table: Table, user: User, invitations: list[Invitation]) -> bool:
    """Whoever the host has removed needs an invitation that was sent since."""
    gone = absences.departure(table.game, user.pk)
    if gone is None or gone.why is not Absence.REMOVED:
        return False
    return all(invitation.created_at < gone.at for invitation in invitations)


def add_bot(host: User, game_id: str, level: str) -> Table:
    with changing(game_id) as table:
        _check_host(table, host)
        check_open(table)
        if table.free_seats < 1:
            raise GAME_FULL()
        allowances.check_adding_a_bot(table)
        seating.seat_bot(table, level)
        seating.start_if_full(table)
    return table


def replace_invite_link(host: User, game_id: str) -> Table:
    """A removal keeps out one account. This keeps out whoever comes back as another."""
    with changing(game_id) as table:
        _check_host(table, host)
        check_open(table)
        LINKS_PER_ACCOUNT.spend(host.pk)
        table.game.invite_code = random_id(len(table.game.invite_code))
    return table


def start(host: User, game_id: str) -> Table:
    with changing(game_id) as table:
        _check_host(table, host)
        if table.game.started_at is None:
            check_open(table)
            if len(table.seats) < MIN_SEATS:
                raise TOO_FEW_PLAYERS()
            seating.deal(table)
    return table


def leave(user: User, game_id: str, may_cancel: bool = True) -> None:
    """The last person to leave cancels the game. A door that asks first says if they agreed."""
    with changing(game_id) as table:
        seat = table.seat_of(user.pk)
        if seat is None:
            if not (table.is_visible_to(user) or _has_left(table, user)):
                raise absences.not_found(table.game, user)
        elif table.game.has_ended and table.game.started_at:
            raise GAME_STARTED(str(GAME_ENDED.title))
        elif seat.resigned:
            raise GAME_STARTED(str(RESIGNED.title))
        elif table.game.started_at:
            raise GAME_STARTED(_("This game has already started: you can resign instead."))
        elif is_last_person(table, user) and not may_cancel:
            raise NOT_APPLICABLE(_("Nobody else has joined, so leaving cancels this game."))
        else:
            vacate(table, seat, "left")


def is_last_person(table: Table, user: User) -> bool:
    return [seat.user_id for seat in table.seats if seat.is_person] == [user.pk]


def remove(host: User, game_id: str, who: int | str) -> None:
    """Take a seat away, named by its number or by its player's id."""
    with changing(game_id) as table:
        _check_host(table, host)
        check_open(table)
        for seat in table.seats:
            if who in (seat.number, seat.user_id):
                is_own = seat.user_id == host.pk
                if seat.user_id and not is_own:
                    table.notify(seat, "removed")
                vacate(table, seat, "left" if is_own else "removed")
                break


def vacate(table: LockedTable, seat: Seat, reason: str) -> None:
    # A new host is told so anyway, and strangers come and go at a public table.
    is_news = seat.number != table.game.host_seat and table.game.visibility == Visibility.PRIVATE
    seating.unseat(table, seat, reason)
    if table.game.host_seat is None:
        ending.cancel(table, "abandoned")
    elif is_news and reason == "left" and seat.user_id:
        held_seats.tell_of_a_free_seat(table, seat.user_id, has_left=True)


def check_open(table: Table) -> None:
    if table.game.status != Status.OPEN:
        raise GAME_STARTED() if table.game.started_at else GAME_ENDED()


def _check_host(table: LockedTable, user: User) -> None:
    if not table.is_visible_to(user):
        raise absences.not_found(table.game, user)
    if not table.is_hosted_by(user):
        raise NOT_HOST()


def _has_left(table: Table, user: User) -> bool:
    return table.game.events.filter(type="player_left", public__user_id=user.pk).exists()
