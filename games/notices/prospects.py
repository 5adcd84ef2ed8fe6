"""What we can truthfully tell a player will happen next."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Seat
from games.presentation import absence, views
from games.tables.table import Table
from outbox import preferences
from outbox.mail import addresses


def others_are_playing(table: Table, seat: Seat) -> bool:
    """Whether the game goes on without this player."""
    return any(other.is_present for other in table.seats if other is not seat)


def of_resigning(table: Table, seat: Seat) -> str:
    return absence.before_resigning(views.seat_view(table, seat))


def after_resigning(table: Table) -> str:
    return absence.since_resigning(views.seat_view(table, None))


def gets_turn_mail(user: User) -> bool:
    is_wanted = preferences.of(user.pk).kinds["mail"]["your_turn"]
    return is_wanted and not addresses.suspension_of(user.email)


def of_the_next_turn(user: User, seat: Seat | None) -> str:
    if seat and seat.autopilot:
        return _("You are on autopilot until you come back.")
    if not gets_turn_mail(user):
        return _("Mail about your turns is off, so open the game to see when it is your turn.")
    if seat and seat.muted:
        return _("You have muted this game, so open it to see when it is your turn.")
    if preferences.of(user.pk).digest_at is not None:
        return _("Your daily mail will show this game whenever it is your turn.")
    return _("We will write to you whenever it is your turn.")
