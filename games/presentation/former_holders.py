"""Who held a seat before staff gave it away. Events keep only ids, so erasure leaves no name."""

from accounts.models import User
from games.actions.account_changes import FORMER_PLAYER
from games.models import Event
from games.presentation.shapes import Named
from games.tables.absences import SEATING_EVENTS


def unnamed(seat: int) -> Named:
    return {"seat": seat, "name": FORMER_PLAYER, "user_id": None}


def by_handover(game_id: str) -> dict[int, Named]:
    """By the `seq` of the event that took the seat from them. Deleted accounts are left out."""
    seated: dict[int, str | None] = {}
    replaced = {}
    for event in Event.objects.filter(game=game_id, type__in=SEATING_EVENTS).order_by("seq"):
        seat = event.public["seat"]
        if event.type == "player_left":
            # Until the start, the later seats move up.
            seated = {at - (at > seat): user_id for at, user_id in seated.items() if at != seat}
            continue
        if event.type == "seat_reassigned" and (former_id := seated.get(seat)):
            replaced[event.seq] = (seat, former_id)
        seated[seat] = event.public.get("user_id")
    ids = {user_id for _seat, user_id in replaced.values()}
    names = dict(User.objects.filter(pk__in=ids, deleted_at=None).values_list("pk", "username"))
    return {
        seq: {"seat": seat, "name": names[user_id], "user_id": user_id}
        for seq, (seat, user_id) in replaced.items()
        if user_id in names
    }
