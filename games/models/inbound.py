"""Mail that has come in, what it can be an answer to, and the lease on the mailbox."""

from datetime import timedelta
from typing import TypedDict

from django.conf import settings
from django.db import models
from django.utils import timezone

from core.ids import random_id
from core.pruning import delete_some

# Longer than any step, and than any mail server goes on delivering a message again.
KEPT_FOR = timedelta(days=30)
# Longer than a step that was held for the longest vacation.
SHEETS_KEPT_FOR = timedelta(days=60)


class InboundMail(models.Model):
    """One message, however often it was delivered. Neither its token nor its quote is kept."""

    class Door(models.TextChoices):
        PIPE = "pipe"
        IMAP = "imap"
        WEBHOOK = "webhook"

    class Outcome(models.TextChoices):
        PLAYED = "played"
        PLANNED = "planned"
        PROPOSED = "proposed"
        SEVERAL = "several"
        CHANGED = "changed"
        REMATCH = "rematch"
        LATE = "late"
        REFUSED = "refused"
        UNCLEAR = "unclear"
        INFORMED = "informed"
        RESUMED = "resumed"
        ASKED_TO_CONFIRM = "asked_to_confirm"
        STAYED = "stayed"
        RESIGNED = "resigned"
        JOINED = "joined"
        DECLINED = "declined"
        UNSUBSCRIBED = "unsubscribed"
        SUBSCRIBED = "subscribed"
        AUTOMATIC = "automatic"
        TOO_LARGE = "too_large"
        SEALED = "sealed"
        WRONG_SENDER = "wrong_sender"
        UNKNOWN_ADDRESS = "unknown_address"

    digest = models.CharField(max_length=64, unique=True, editable=False)
    received_at = models.DateTimeField(default=timezone.now, db_index=True)
    written_at = models.DateTimeField(null=True)  # by the sender's clock
    door = models.CharField(max_length=8, choices=Door)
    sender = models.CharField(max_length=254, blank=True, db_index=True)
    message_id = models.CharField(max_length=254)
    game = models.ForeignKey("Game", models.CASCADE, null=True, related_name="inbound_mail")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    step = models.PositiveIntegerField(default=0)  # that the mail replied to was about
    # A reply to a digest is about no game, and has a part for each letter that it answers.
    whole = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")
    letter = models.CharField(max_length=2, blank=True)
    outcome = models.CharField(max_length=20, choices=Outcome)
    # The allowance that its answer was counted against. Blank if it got none.
    allowance = models.CharField(max_length=64, blank=True, db_index=True)

    # These can name a hidden card.
    subject = models.TextField(blank=True)
    text = models.TextField(blank=True)
    move = models.JSONField(null=True)  # made, or proposed
    plan = models.JSONField(default=list)  # the cards to follow it
    reason = models.TextField(blank=True)  # what the player is told, in their language

    class Meta:
        verbose_name_plural = "inbound mail"

    def __str__(self) -> str:
        return f"Inbound mail {self.pk}"

    @classmethod
    def prune(cls) -> None:
        delete_some(cls.objects.filter(received_at__lt=timezone.now() - KEPT_FOR))


class Entry(TypedDict):
    letter: str  # empty in a mail about one game
    game: str
    step: int
    # The reply, by its id, that was answered with a question: "Play the 42?", or "Resign?".
    question: int | None


class AnswerSheet(models.Model):
    """What the letters and the questions of one mail stand for. It never changes."""

    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    entries = models.JSONField()  # a list of Entry
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.id

    @property
    def is_lettered(self) -> bool:
        return all(entry["letter"] for entry in self.entries)

    @classmethod
    def holding(cls, user_id: str, entries: list[Entry]) -> "AnswerSheet":
        """A mail that is sent again gets the same sheet, and with it the same Message-ID."""
        if sheet := cls.objects.filter(user_id=user_id, entries=entries).order_by("pk").first():
            cls.objects.filter(pk=sheet.pk).update(created_at=timezone.now())
        return sheet or cls.objects.create(user_id=user_id, entries=entries)

    @classmethod
    def prune(cls) -> None:
        delete_some(cls.objects.filter(created_at__lt=timezone.now() - SHEETS_KEPT_FOR))


class MailboxPoll(models.Model):
    """When the IMAP mailbox is next read, and how the last time went. There is one row."""

    # Also the lease: a poller moves it ahead, and if that poller dies the mailbox is due again.
    due_at = models.DateTimeField(default=timezone.now)
    holder = models.CharField(max_length=12, blank=True)
    succeeded_at = models.DateTimeField(null=True)
    last_error = models.TextField(blank=True)

    class Meta:
        constraints = [models.CheckConstraint(name="one_mailbox", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return f"Due at {self.due_at.isoformat()}"
