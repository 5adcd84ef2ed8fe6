from django.conf import settings
from django.db import models
from django.db.models import Q

from games.rules.options import MAX_SEATS

MAX_SALT_LENGTH = 128


class Seat(models.Model):
    game = models.ForeignKey("Game", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    bot = models.CharField(max_length=8, blank=True)
    salt = models.CharField(max_length=MAX_SALT_LENGTH, blank=True)

    # Copied from the account under the game's lock, so that a view changes only with its version.
    name = models.CharField(max_length=64)
    away_until = models.DateTimeField(null=True)

    score = models.IntegerField(default=0)
    round_score = models.IntegerField(default=0)
    rank = models.PositiveSmallIntegerField(null=True)

    awaited = models.BooleanField(default=False)
    misses = models.PositiveSmallIntegerField(default=0)  # deadlines missed in a row
    autopilot = models.BooleanField(default=False)
    resigned = models.BooleanField(default=False)

    auto_row = models.BooleanField(default=False)
    ask_specials = models.CharField(max_length=12, default="when_taking")
    muted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint("game", "number", name="seat_number_once"),
            models.UniqueConstraint("game", "user", name="seat_account_once"),
            models.CheckConstraint(name="seat_number", condition=Q(number__range=(1, MAX_SEATS))),
            models.CheckConstraint(name="seat_bot_or_person", condition=Q(bot="") | Q(user=None)),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.name}"

    @property
    def is_person(self) -> bool:
        """Someone who plays here, or can still come back to."""
        return self.user_id is not None and not self.resigned

    @property
    def is_present(self) -> bool:
        """A person for whom the game waits."""
        return self.is_person and not self.autopilot


class Hand(models.Model):
    """All that is secret about a seat, apart from its move."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="hand")
    cards = models.JSONField(default=list)
    specials = models.JSONField(default=list)
    queue = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Hand {self.pk}"
