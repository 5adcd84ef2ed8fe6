from django.db.models import Count, Exists, OuterRef, Q

from accounts.models import User
from games.models import Seat, Status


def record(user: User) -> dict[str, int]:
    """How many games this account has played and won. A shared first place is a win."""
    others = Seat.objects.filter(game=OuterRef("game"), bot="").exclude(pk=OuterRef("pk"))
    finished = Q(game__status=Status.FINISHED)
    won = finished & Q(rank=1, resigned=False)
    running = Q(game__status__in=[Status.ACTIVE, Status.PAUSED], resigned=False)
    counted = {
        "games": finished,
        "wins": won,
        "games_with_people": finished & Q(Exists(others)),
        "wins_with_people": won & Q(Exists(others)),
        "resignations": Q(resigned=True),
        "running": running,
    }
    return Seat.objects.filter(user=user).aggregate(
        **{name: Count("pk", filter=q) for name, q in counted.items()}
    )
