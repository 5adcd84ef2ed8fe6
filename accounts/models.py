import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import F, Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.names import MAX_NAME_LENGTH, clean_name, labelled, name_key
from accounts.zones import clean_zone
from core.addresses import address_key, clean_address
from core.ids import random_id

# After a change to one of these, an awaited player has no turn mail whose links work.
MAIL_FIELDS = {"email", "email_verified_at", "mail_key"}
# What an account's games copy or act on.
FOLLOWED_FIELDS = {
    *("username", "kind", "away_from", "away_until", "is_active", "deleted_at"),
    *MAIL_FIELDS,
}

# Sent with `user_id` after the commit of a change that the account's games must follow.
account_changed = Signal()
# Sent with `user` and `address` in the transaction that moves it away from a verified address.
address_left = Signal()


def new_key() -> str:
    return random_id(26)


class AccountKind(models.TextChoices):
    PERSON = "person"
    GUEST = "guest"
    PROGRAM = "program"


class UserManager(BaseUserManager["User"]):
    def named(self, typed: str) -> models.QuerySet["User"]:
        return self.filter(username_key=name_key(typed))

    def named_like(self, part: str) -> models.QuerySet["User"]:
        return self.filter(username_key__contains=name_key(part))

    def verified(self, address: str) -> models.QuerySet["User"]:
        """The one account, if any, that has verified this address."""
        return self.filter(email=address_key(address), email_verified_at__isnull=False)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def create_superuser(self, username: str, email: str, password: str | None = None) -> "User":
        """Whoever runs the server vouches for the address."""
        user = User(username=username, email=email, email_verified_at=timezone.now())
        user.is_staff = user.is_superuser = True
        user.set_password(password)
        user.clean()
        user.save()
        return user


class User(AbstractBaseUser, PermissionsMixin):
    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    username = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    # Case folding can turn one character into three.
    username_key = models.CharField(max_length=3 * MAX_NAME_LENGTH, unique=True, editable=False)
    kind = models.CharField(max_length=8, choices=AccountKind, default=AccountKind.PERSON.value)
    # Of a program, until that is erased.
    owner = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="programs"
    )
    email = models.EmailField(db_index=True)
    email_verified_at = models.DateTimeField(null=True, blank=True)
    pending_email = models.EmailField(
        blank=True, db_index=True, help_text="Takes effect once it is verified."
    )
    # Reply addresses and links in mail are bound to this. It changes with the address, and when
    # the account is signed out everywhere, as it is by a new password.
    mail_key = models.CharField(max_length=26, default=new_key, editable=False)
    # Web sessions are bound to this, so changing it ends them.
    session_key = models.CharField(max_length=26, default=new_key, editable=False)
    language = models.CharField(max_length=8, default="en", choices=settings.LANGUAGES)
    time_zone = models.CharField(max_length=64, default="UTC")
    # Set for a vacation that was booked ahead. It may stay once that has started.
    away_from = models.DateTimeField(null=True, blank=True)
    away_until = models.DateTimeField(null=True, blank=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    terms_accepted_at = models.DateTimeField(null=True, editable=False)
    # Kept for guests only, to within a day.
    last_seen_at = models.DateTimeField(null=True, editable=False)
    deleted_at = models.DateTimeField(null=True, blank=True)
    # Set along with `deleted_at` if another account has absorbed this one, and gets its seats.
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="absorbed"
    )
    # A digest of the key or token that set the password, by which a repeated request is known.
    password_set_by = models.CharField(max_length=64, blank=True, editable=False)
    # The page that a reset leads on to. It may hold a secret, so it is not in the mail's notice.
    after_reset = models.TextField(blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]
    # A guest is erased after this many days without use.
    GUEST_DAYS = 30

    class Meta:
        indexes = [models.Index("last_seen_at", name="guest_last_seen", condition=Q(kind="guest"))]
        constraints = [
            # Only a verified address is unique, so nobody can squat on one.
            models.UniqueConstraint(
                fields=["email"],
                condition=Q(email_verified_at__isnull=False),
                name="one_account_per_verified_address",
            )
        ]

    def save(self, *, update_fields: Iterable[str] | None = None, **options: Any) -> None:
        """Keeps the keys and the games in step with the account, whoever saves it."""
        self.username_key, self.email = name_key(self.username), address_key(self.email)
        fields = None if update_fields is None else set(update_fields)
        if self.is_guest and self.email:
            self.kind, self.last_seen_at = AccountKind.PERSON.value, None
            fields = fields and fields | {"kind", "last_seen_at"}
        with transaction.atomic():
            changed = self._changes_in(fields)
            if "email" in changed:
                self.mail_key = new_key()
                self._leave_address()
            if fields is not None:
                fields |= {"username_key"} if "username" in changed else set()
                fields |= {"mail_key"} if "email" in changed else set()
            super().save(update_fields=fields, **options)
            if changed & FOLLOWED_FIELDS:
                self._mark_unsettled(renews_mail=bool(changed & MAIL_FIELDS))

    def _changes_in(self, fields: set[str] | None) -> set[str]:
        watched = {name for name in FOLLOWED_FIELDS if fields is None or name in fields}
        if self._state.adding or not watched:
            return set()
        stored = User.objects.select_for_update(no_key=True).values(*watched).get(pk=self.pk)
        return {name for name, value in stored.items() if value != getattr(self, name)}

    def _leave_address(self) -> None:
        stored = User.objects.get(pk=self.pk)
        if stored.is_verified and self.email:
            address_left.send(User, user=self, address=stored.email)

    def _mark_unsettled(self, renews_mail: bool) -> None:
        UnsettledChange.objects.create(user=self, renews_mail=renews_mail)
        transaction.on_commit(lambda: account_changed.send_robust(User, user_id=self.pk))

    def clean(self) -> None:
        """For the admin and `createsuperuser`, which do not come through the actions."""
        self.username, self.time_zone = clean_name(self.username), clean_zone(self.time_zone)
        self.email = clean_address(self.email)
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError(_("This name is taken."))
        if self.is_verified and User.objects.verified(self.email).exclude(pk=self.pk).exists():
            raise ValidationError(_("Another account has verified this address."))

    @property
    def is_guest(self) -> bool:
        """It has no address and no password. Saving it with an address makes it a person's."""
        return self.kind == AccountKind.GUEST

    @property
    def is_program(self) -> bool:
        """It never has an address or a password, so its token is the only way in."""
        return self.kind == AccountKind.PROGRAM

    @property
    def label(self) -> str:
        return labelled(self.username, self.kind)

    def note_visit(self) -> None:
        """Keeps a guest from being erased, with one write a day."""
        now = timezone.now()
        if self.last_seen_at and now - self.last_seen_at >= timedelta(days=1):
            self.last_seen_at = now
            User.objects.filter(pk=self.pk, kind=AccountKind.GUEST).update(last_seen_at=now)

    @property
    def is_verified(self) -> bool:
        return self.email_verified_at is not None

    @property
    def booked_from(self) -> datetime | None:
        """The start of a vacation that is still to come."""
        return self.away_from if self.away_from and self.away_from > timezone.now() else None

    @property
    def is_away(self) -> bool:
        return not self.booked_from and bool(self.away_until and self.away_until > timezone.now())

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and normal_password(raw_password))

    def check_password(self, raw_password: str) -> bool:
        return check_password(normal_password(raw_password), self.password, self._rehash)

    def _rehash(self, raw_password: str) -> None:
        """Django's own upgrade of an old hash could undo a reset that happened meanwhile."""
        hashed = make_password(raw_password)
        if User.objects.filter(pk=self.pk, password=self.password).update(password=hashed):
            self.password = hashed

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        state = self.password + self.session_key
        return salted_hmac("web session", state, secret, algorithm="sha256").hexdigest()


def normal_password(typed: str) -> str:
    """Keyboards differ in how they compose an accent."""
    return unicodedata.normalize("NFKC", typed)


class UnsettledChange(models.Model):
    """Marks an account whose games have yet to follow it.

    One row per change, so that settling one change never clears the mark of a later one.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="unsettled_changes")
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    renews_mail = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Change of {self.user_id}"


class Token(models.Model):
    """One signed-in device. Only a hash of its secret is kept."""

    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    device = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.device or self.id

    def is_live_for(self, user: User, now: datetime) -> bool:
        """`tokens.live` asks the database the same."""
        return self.expires_at > now and user.is_active


class SignInCode(models.Model):
    """The latest code mailed to one address. Without SECRET_KEY it gives away neither."""

    address_digest = models.CharField(primary_key=True, max_length=64)
    nonce = models.CharField(max_length=26)
    tries = models.PositiveSmallIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.address_digest


class Vacation(models.Model):
    """A time away, past, running or booked, that counts against the yearly allowance."""

    user = models.ForeignKey(User, models.CASCADE, related_name="vacations")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.starts_at:%Y-%m-%d} to {self.ends_at:%Y-%m-%d}"


class Block(models.Model):
    """It keeps the two apart both ways. Only `blocker` knows of it, and can lift it."""

    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_per_pair"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="no_block_of_oneself"),
        ]

    def __str__(self) -> str:
        return f"{self.blocker_id} blocks {self.blocked_id}"
