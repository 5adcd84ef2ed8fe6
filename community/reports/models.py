from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.ids import random_id
from games.models import Game

# A report from the day that it is made, and a measure from the day that it is taken.
KEPT_FOR = timedelta(days=90)
MAX_NOTE_LENGTH = 500


class Subject(models.TextChoices):
    USER = "user", "account"
    GAME = "game", "game’s name"
    MESSAGE = "message", "message"
    CLUB = "club", "club’s name"


# These outlast the account that chose them, so neither its ban nor its erasure settles a report.
SHARED_NAMES = (Subject.GAME, Subject.CLUB)


class Reason(models.TextChoices):
    ABUSE = "abuse", _("Abuse")
    SPAM = "spam", _("Spam")
    CHEATING = "cheating", _("Cheating")
    OTHER = "other", _("Something else")


class Report(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    # Either is null once that account is erased.
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    accused = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    subject = models.CharField(max_length=8, choices=Subject)
    subject_id = models.CharField(max_length=12, db_index=True)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    # The message or the name as it was, whatever has become of it since.
    said = models.TextField(blank=True)
    reason = models.CharField(max_length=8, choices=Reason)
    note = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    # The name of the last thing that staff did about it. Empty while it waits.
    outcome = models.CharField(max_length=20, blank=True)

    class Meta:
        indexes = [models.Index("at", name="report_waiting", condition=Q(outcome=""))]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class Measure(models.Model):
    """What was done to an account. Its owner reads it, so it leads to no report."""

    class Kind(models.TextChoices):
        MESSAGE_REMOVED = "message_removed"
        GAME_RENAMED = "game_renamed"
        CLUB_RENAMED = "club_renamed"
        RENAMED = "renamed"
        SILENCED = "silenced"
        SILENCE_ENDED = "silence_ended"
        BANNED = "banned"
        UNBANNED = "unbanned"
        BARRED = "barred"
        UNBARRED = "unbarred"
        PROGRAM_RENAMED = "program_renamed"
        PROGRAM_SIGNED_OUT = "program_signed_out"
        PROGRAM_BANNED = "program_banned"
        PROGRAM_UNBANNED = "program_unbanned"
        PROGRAM_DELETED = "program_deleted"

    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    until = models.DateTimeField(null=True)
    new_name = models.CharField(max_length=80, blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Measure {self.pk}"
