"""What we can truthfully tell a player will happen next."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.actions.clock import ABSENCE_PAUSE_LIFE
from games.models import Seat
from games.tables.table import Table
from outbox import preferences
from outbox.mail import addresses


def others_are_playing(table: Table, seat: Seat) -> bool:
    """Whether the game goes on without this player."""
    return any(other.is_present for other in table.seats if other is not seat)


def of_resigning(table: Table, seat: Seat) -> str:
    if others_are_playing(table, seat):
        return _("A bot would play your cards to the end, and you could not come back.")
    if any(other.is_person for other in table.seats if other is not seat):
        return _(
            "You could not come back. The other people are on autopilot, so the game would wait "
            "for one of them, and be cancelled after %(days)s days."
        ) % {"days": ABSENCE_PAUSE_LIFE.days}
    return _("No other person is playing, so the game would be cancelled, with no result.")


def after_resigning(table: Table) -> str:
    if table.game.cancel_reason == "abandoned":
        return _("No other person was playing, so the game is cancelled, with no result.")
    if table.game.has_ended:
        return _("This game has ended.")
    if any(seat.is_present for seat in table.seats):
        return _("A bot plays your cards to the end.")
    return _("The other people are on autopilot, so the game waits for one of them.")


def gets_turn_mail(user: User) -> bool:
    is_wanted = preferences.of(user.pk).kinds["mail"]["your_turn"]
    return is_wanted and not addresses.suspension_of(user.email)


def of_the_next_turn(user: User, seat: Seat | None) -> str:
    if not gets_turn_mail(user):
        return _("Mail about your turns is off, so open the game to see when it is your turn.")
    if seat and seat.muted:
        return _("You have muted this game, so open it to see when it is your turn.")
    if preferences.of(user.pk).digest_at is not None:
        return _("Your daily mail will show this game whenever it is your turn.")
    return _("We will write to you whenever it is your turn.")
