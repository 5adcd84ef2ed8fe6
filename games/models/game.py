"""A game, its seats, and the parts of its present position."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from core.ids import random_id
from games.rules.options import MAX_SEATS, MIN_SEATS

MAX_NAME_LENGTH = 80

MAX_SALT_LENGTH = 128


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
    ask_rows = models.BooleanField(default=True)
    rated = models.BooleanField(default=False)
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
    owes_turn_mail = models.BooleanField(default=False, db_default=False)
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

    def clear_failures(self) -> None:
        self.failures = 0
        self.last_error = ""

    def is_played_by(self, user_id: str) -> bool:
        return not self.has_ended and self.seats.filter(user=user_id).exists()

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
    account_kind = models.CharField(max_length=8, default="person")
    away_until = models.DateTimeField(null=True)
    # A vacation that has yet to start. Nobody else sees it.
    booked_from = models.DateTimeField(null=True)
    booked_until = models.DateTimeField(null=True)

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
        indexes = [models.Index(fields=["user", "rank", "resigned"], name="seat_record")]
        constraints = [
            models.UniqueConstraint("game", "number", name="seat_number_once"),
            models.UniqueConstraint("game", "user", name="seat_account_once"),
            models.CheckConstraint(name="seat_number", condition=Q(number__range=(1, MAX_SEATS))),
            models.CheckConstraint(name="seat_bot_or_person", condition=Q(bot="") | Q(user=None)),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.name}"

    def forget_vacation(self) -> None:
        self.away_until = self.booked_from = self.booked_until = None

    @property
    def is_person(self) -> bool:
        """Someone who plays here, or can still come back to."""
        return self.user_id is not None and not self.resigned

    @property
    def is_present(self) -> bool:
        """A person for whom the game waits."""
        return self.is_person and not self.autopilot

    @property
    def has_to_move(self) -> bool:
        """A present person whose move is still missing from the step."""
        return self.awaited and self.is_present


class Hand(models.Model):
    """All that is secret about a seat, apart from its move."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="hand")
    cards = models.JSONField(default=list)
    specials = models.JSONField(default=list)
    queue = models.JSONField(default=list)
    # The seat's latest card, if the queue played it.
    queued_card = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"Hand {self.pk}"


class Row(models.Model):
    game = models.ForeignKey("Game", models.CASCADE, related_name="rows", db_index=False)
    number = models.PositiveSmallIntegerField()
    cards = models.JSONField(default=list)
    limit = models.PositiveSmallIntegerField()
    stopped = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("game", "number", name="row_number_once")]

    def __str__(self) -> str:
        return f"Row {self.number}"
