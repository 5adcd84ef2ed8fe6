"""A season and its tables. Results are not stored: they are the games' own."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from community.clubs.models import MAX_NAME_LENGTH, Club
from core.ids import random_id
from games.models import Game, Seat

MAX_MATCHDAYS = 52
DEFAULT_TABLE_SIZE = 4


class Season(models.Model):
    """It changes only under its club's lock."""

    class Status(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField()  # within its club
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    matchdays = models.PositiveSmallIntegerField()
    table_size = models.PositiveSmallIntegerField()
    rules = models.JSONField()
    step_seconds = models.PositiveIntegerField()
    ask_rows = models.BooleanField()

    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    matchday = models.PositiveSmallIntegerField(default=0)  # the latest to be dealt
    # Set while no matchday is under way, and the next waits for players or for the invited.
    waiting_until = models.DateTimeField(null=True)
    waits_for_invited = models.BooleanField(default=False)
    # The status that an organiser has asked for. It follows once the tables are called off.
    ending_as = models.CharField(max_length=10, choices=Status, blank=True)
    # The sweep's lease.
    queued_until = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-started_at", "-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=Q(status="running"), name="one_running_season"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """Its name, or else its number in the reader's language."""
        return self.name or _("Season %(number)s") % {"number": self.number}

    @property
    def is_running(self) -> bool:
        return self.status == Season.Status.RUNNING


class Fixture(models.Model):
    """One table of one matchday."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    season = models.ForeignKey(Season, models.CASCADE, related_name="fixtures", db_index=False)
    matchday = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    # Until the season has seen that the game has ended.
    is_open = models.BooleanField(default=True)

    class Meta:
        indexes = [models.Index("season", name="fixture_open", condition=Q(is_open=True))]
        constraints = [
            models.UniqueConstraint("season", "matchday", "number", name="fixture_dealt_once")
        ]

    def __str__(self) -> str:
        return f"Matchday {self.matchday}, table {self.number}"


class FormerSeat(models.Model):
    """Holds a deleted account's seats together, so that nobody's rank changes when it goes."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    alias = models.CharField(max_length=12)  # random, and the same for all its seats

    def __str__(self) -> str:
        return self.alias
