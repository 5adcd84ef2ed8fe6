from django.db import models
from django.db.models import Q

from core.ids import random_id
from games.rules.options import MAX_SEATS, MIN_SEATS

MAX_NAME_LENGTH = 80


class Status(models.TextChoices):
    OPEN = "open"
    ACTIVE = "active"
    PAUSED = "paused"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Visibility(models.TextChoices):
    PRIVATE = "private"
    PUBLIC = "public"


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    visibility = models.CharField(max_length=8, choices=Visibility)
    invite_code = models.CharField(max_length=16, unique=True)
    seat_count = models.PositiveSmallIntegerField()
    host_seat = models.PositiveSmallIntegerField(null=True)
    rules = models.JSONField()
    rules_version = models.PositiveSmallIntegerField()
    step_seconds = models.PositiveIntegerField()
    allow_vacation = models.BooleanField(default=True)
    secret = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    pause_reason = models.CharField(max_length=16, blank=True)
    cancel_reason = models.CharField(max_length=16, blank=True)
    winners = models.JSONField(default=list)
    losers = models.JSONField(default=list)
    # Both count public changes only, so that they betray no changed card or queue.
    version = models.PositiveIntegerField(default=0)
    last_seq = models.PositiveIntegerField(default=0)

    # The position, with the hands and rows. The numbers are 0 before the start.
    round = models.PositiveSmallIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(default=0)
    phase = models.CharField(max_length=16, blank=True)
    revealed = models.JSONField(default=list)
    draft_pool = models.JSONField(default=list)

    # The present step and its clock.
    step = models.PositiveIntegerField(default=0)
    step_opened_at = models.DateTimeField(null=True)
    step_closed_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True)
    held_until = models.DateTimeField(null=True)  # the clock stands still for a vacation
    reminded = models.BooleanField(default=False)
    paused_at = models.DateTimeField(null=True)
    time_left = models.DurationField(null=True)  # while paused

    # When the sweep should next look at this game, for whatever reason.
    due_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    last_error = models.CharField(max_length=200, blank=True)

    created_at = models.DateTimeField()
    changed_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        permissions = [("see_secrets", "Can see the hidden cards of a running game")]
        indexes = [
            models.Index("due_at", name="game_due", condition=Q(due_at__isnull=False)),
            models.Index(fields=["created_at", "id"], name="game_created"),
            models.Index(
                fields=["created_at", "id"],
                name="game_lobby",
                condition=Q(status=Status.OPEN, visibility=Visibility.PUBLIC),
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="game_seat_count", condition=Q(seat_count__range=(MIN_SEATS, MAX_SEATS))
            ),
            models.CheckConstraint(name="game_status", condition=Q(status__in=Status.values)),
            models.CheckConstraint(
                name="game_never_forgotten",
                condition=Q(due_at__isnull=False) | ~Q(status__in=[Status.OPEN, Status.ACTIVE]),
            ),
        ]

    def __str__(self) -> str:
        return self.name or self.id

    @property
    def is_running(self) -> bool:
        return self.status in (Status.ACTIVE, Status.PAUSED)

    @property
    def has_ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def step_is_open(self) -> bool:
        return self.status == Status.ACTIVE and self.step_closed_at is None

    @property
    def is_resolving(self) -> bool:
        return self.status == Status.ACTIVE and self.step_closed_at is not None
