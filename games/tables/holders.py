"""Who has ever held a seat in a game, as its events tell it."""

from django.db.models import QuerySet

from accounts.models import User
from games.models import Event, Seat


def past_and_present(game_id: str) -> list[User]:
    """Those who could be written to."""
    ids = {public.get("user_id") for public in _seatings(game_id).values_list("public", flat=True)}
    ids.update(Seat.objects.filter(game=game_id).values_list("user", flat=True))
    users = User.objects.filter(pk__in=ids - {None}, is_active=True).order_by("pk")
    return [user for user in users if user.is_verified]


def how_seat_was_lost(game_id: str, user_id: str) -> str:
    """`left`, `removed` or `staff`, for an account without a seat. Empty if it never had one."""
    last = _seatings(game_id).filter(public__user_id=user_id).order_by("seq").last()
    if last is None:
        return ""
    # A handover names only the new holder.
    return str(last.public["reason"]) if last.type == "player_left" else "staff"


def _seatings(game_id: str) -> QuerySet[Event]:
    types = ("player_joined", "player_left", "seat_reassigned")
    return Event.objects.filter(game=game_id, type__in=types)
