from django.db import models

from games.models import Seat


class Visit(models.Model):
    """How far a player has followed a game in a browser. Both numbers are an event's `seq`."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    seen = models.PositiveIntegerField()
    # Where they had got to when they came back, until their next move.
    missed_after = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return f"Visit {self.pk}"
