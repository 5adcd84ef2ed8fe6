"""What was played in a game, and what came of it."""

from django.db import models

from core import prepared
from games.models.game import Seat
from games.rules import state


class Source(models.TextChoices):
    PLAYER = "player"
    QUEUE = "queue"
    BOT = "bot"  # a bot's own seat, or one whose player resigned
    TIMEOUT = "timeout"
    AUTOPILOT = "autopilot"
    STAFF = "staff"


class Play(models.Model):
    """A seat's move in one step. Secret, and open to change, until that step closes."""

    seat = models.ForeignKey("Seat", models.CASCADE, related_name="plays", db_index=False)
    step = models.PositiveIntegerField()
    move = models.JSONField()
    # Its number among the options: a retry may come when the options are gone.
    option = models.PositiveSmallIntegerField(null=True)
    source = models.CharField(max_length=10, choices=Source)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("seat", "step", name="play_once_per_step")]

    def __str__(self) -> str:
        return f"Play in step {self.step}"


class Step(models.Model):
    """A resolved step, with every decision applied in it, those made by settings too."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    decisions = models.JSONField()
    closed_at = models.DateTimeField()
    resolved_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint("game", "number", name="step_resolved_once")]

    def __str__(self) -> str:
        return f"Step {self.number}"


class Event(models.Model):
    game = models.ForeignKey("Game", models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    type = models.CharField(max_length=24)
    at = models.DateTimeField()
    public = models.JSONField()
    private = models.JSONField(default=dict)  # by seat number

    class Meta:
        constraints = [models.UniqueConstraint("game", "seq", name="event_seq_once")]

    def __str__(self) -> str:
        return f"{self.seq}: {self.type}"

    def as_value(self) -> state.Event:
        private = {int(seat): own for seat, own in self.private.items()}
        return state.Event(self.type, self.public, private)


def last_own_step(seat: Seat) -> int:
    """The last step in which the player moved in person, and so saw the table."""
    return max(_last_own_step(seat.pk), default=0)


@prepared.rows
def _last_own_step(seat_id: int) -> "models.QuerySet[Play, int]":
    own = Play.objects.filter(seat=seat_id, source=Source.PLAYER)
    return own.order_by("-step").values_list("step", flat=True)[:1]


def play_at(seat: Seat, step: int) -> "Play | None":
    return next(iter(_plays_at(seat.pk, step)), None)


@prepared.rows
def _plays_at(seat_id: int, step: int) -> "models.QuerySet[Play]":
    return Play.objects.filter(seat=seat_id, step=step)


def has_timed_out(seat: Seat, step: int) -> bool:
    play = play_at(seat, step)
    return play is not None and play.source == Source.TIMEOUT
