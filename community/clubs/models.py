"""A club, who belongs to it, and who is invited."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from core.ids import random_id

MAX_NAME_LENGTH = 80
MAX_MEMBERS = 500  # with those who are invited
MAX_CLUBS = 50  # of one account
INVITATION_LIFE = timedelta(days=30)
TOPIC_PREFIX = "club:"


def new_invite_code() -> str:
    return random_id(14)


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # Who answers for the name if it is reported. Null if staff chose it.
    named_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    invite_code = models.CharField(max_length=16, unique=True, default=new_invite_code)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        """Of its notices."""
        return TOPIC_PREFIX + self.pk

    def members(self) -> models.QuerySet["Member"]:
        """Those who belong to it and are not banned, the longest-standing first."""
        present = self.memberships.filter(status=Member.Status.MEMBER, user__is_active=True)
        return present.select_related("user").order_by("joined_at", "pk")

    def open_invitations(self) -> models.QuerySet["ClubInvitation"]:
        return self.invitations.filter(ClubInvitation.open_ones()).order_by("created_at", "pk")

    def awaited_invitations(self) -> models.QuerySet["ClubInvitation"]:
        """Without those to a member's address, which stay open so as not to tell whose it is."""
        verified = self.members().filter(user__email_verified_at__isnull=False)
        return self.open_invitations().exclude(email__in=verified.values("user__email"))


class Member(models.Model):
    """The row outlasts a departure, so that a removal holds and a late reply gets an answer."""

    class Status(models.TextChoices):
        MEMBER = "member"
        LEFT = "left"
        REMOVED = "removed"

    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    status = models.CharField(max_length=8, choices=Status, default=Status.MEMBER)
    organiser = models.BooleanField(default=False)
    playing = models.BooleanField(default=True)
    # Sat out for never moving, and not by anyone's choice.
    was_absent = models.BooleanField(default=False)
    # When someone last said whether this member plays.
    chosen_at = models.DateTimeField(default=timezone.now)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("club", "user", name="club_member_once")]

    def __str__(self) -> str:
        return self.id

    @property
    def belongs(self) -> bool:
        return self.status == Member.Status.MEMBER


class ClubInvitation(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        REVOKED = "revoked"

    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    inviter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    # Unset for an address, until its account moves to another. Show `named_user` instead.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    email = models.EmailField(blank=True, db_index=True)
    name = models.CharField(max_length=64, blank=True)
    language = models.CharField(max_length=8, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.id

    @staticmethod
    def open_ones() -> Q:
        since = timezone.now() - INVITATION_LIFE
        return Q(status=ClubInvitation.Status.PENDING, created_at__gt=since)

    @staticmethod
    def addressed_to(user: User) -> Q:
        return Q(user=user) | Q(email=user.email) if user.is_verified else Q(user=user)

    @property
    def is_open(self) -> bool:
        is_fresh = self.created_at > timezone.now() - INVITATION_LIFE
        return self.status == ClubInvitation.Status.PENDING and is_fresh

    @property
    def named_user(self) -> User | None:
        """None for an address, so that the inviter cannot learn who is registered."""
        return None if self.email else self.user

    def recipient(self) -> User | None:
        return self.user or User.objects.verified(self.email).first()
