from django.db import models

from games.models import Seat


class Visit(models.Model):
    """How far a player has followed a game in a browser. Both numbers are an event's `seq`."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    seen = models.PositiveIntegerField()
    # The last event seen before an absence. Later ones show as missed until the next move.
    missed_after = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return f"Visit {self.pk}"
