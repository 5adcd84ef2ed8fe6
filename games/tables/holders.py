"""Who has ever held a seat in a game, as its events tell it."""

from accounts.models import User
from games.models import Event, Seat
from games.tables.absences import SEATING_EVENTS


def past_and_present(game_id: str) -> list[User]:
    """Those who could be written to."""
    seatings = Event.objects.filter(game=game_id, type__in=SEATING_EVENTS)
    ids = {public.get("user_id") for public in seatings.values_list("public", flat=True)}
    ids.update(Seat.objects.filter(game=game_id).values_list("user", flat=True))
    users = User.objects.filter(pk__in=ids - {None}, is_active=True).order_by("pk")
    return [user for user in users if user.is_verified]
