from django.conf import settings
from django.db import models


class Tally(models.Model):
    """An account's finished games in numbers, so that a list of players need not visit them."""

    COUNTS = ("games", "wins", "games_with_people", "wins_with_people", "resignations")

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    games = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)
    games_with_people = models.IntegerField(default=0)
    wins_with_people = models.IntegerField(default=0)
    resignations = models.IntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Tally of {self.pk}"
