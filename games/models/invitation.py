from django.conf import settings
from django.db import models
from django.db.models import Q

from accounts.models import User
from core.ids import random_id


class Invitation(models.Model):
    """Holds a seat for an account or an address while it is pending."""

    class Status(models.TextChoices):
        PENDING = "pending"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        REVOKED = "revoked"
        LAPSED = "lapsed"  # the game started or was cancelled first

    class Obstacle(models.TextChoices):
        BOUNCED = "bounced"
        UNVERIFIED = "unverified"  # the account that was invited by name gets no mail
        CANNOT_ACCEPT = "cannot_accept"  # for a cause that stays untold, since it may be a block

    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    game = models.ForeignKey("Game", models.CASCADE, related_name="invitations")
    inviter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    obstacle = models.CharField(max_length=16, choices=Obstacle, blank=True)
    created_at = models.DateTimeField(db_index=True)

    # For an address, unset until it is accepted or its owner moves to another.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    email = models.EmailField(blank=True, db_index=True)
    name = models.CharField(max_length=64, blank=True)
    language = models.CharField(max_length=8, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.id

    @property
    def label(self) -> str:
        """The invitee's name for the table, which must not learn whose an address is."""
        return self.user.label if self.user and not self.email else self.name

    @staticmethod
    def addressed_to(user: User) -> Q:
        """The filter that matches what `is_for` accepts."""
        return Q(user=user) | Q(email=user.email) if user.email_verified_at else Q(user=user)

    def recipient(self) -> User | None:
        """The invited account, or else the one that has verified the invited address."""
        return self.user or User.objects.verified(self.email).first()

    def is_for(self, user: User) -> bool:
        return self.user_id == user.pk or bool(user.email_verified_at and self.email == user.email)
