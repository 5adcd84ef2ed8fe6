"""Bearer tokens: one per device, alive for as long as the device keeps coming back."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actions.locks import locked, locked_with_same_password
from accounts.models import Token, User, new_key
from accounts.problems import INVALID_CREDENTIALS
from core import sql
from core.problems import NOT_FOUND
from core.pruning import delete_some

LIFETIME = timedelta(days=180)
RENEW_EVERY = timedelta(days=1)
MAX_TOKENS = 100
# Lets a scanner for leaked secrets recognise one.
PREFIX = "t6_"

WITH_ACCOUNT = sql.Shape(Token, parts=[sql.Shape(User, {"id": (Token, "user")})])


def issue(user: User, device: str = "") -> str:
    """A new token's secret, unless the password has changed since `user` was read."""
    secret, now = PREFIX + secrets.token_hex(24), timezone.now()
    with locked_with_same_password(user, INVALID_CREDENTIALS()):
        least_used = user.tokens.order_by("-last_used_at")[MAX_TOKENS - 1 :]
        user.tokens.filter(pk__in=[token.pk for token in least_used]).delete()
        user.tokens.create(digest=_digest(secret), device=device, expires_at=now + LIFETIME)
        user.last_login = now
        user.save(update_fields=["last_login"])
    return secret


def live() -> QuerySet[Token]:
    return Token.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)


def find(secret: str) -> Token | None:
    """The live token with its account, in one query. Use renews it, with one write a day."""
    found, now = sql.read(WITH_ACCOUNT, "digest", [_digest(secret)]), timezone.now()
    if not found:
        return None
    token: Token
    token, (users,) = found[0]
    token.user = users[0][0]
    if not token.is_live_for(token.user, now):
        return None
    token.user.note_visit()
    if now - token.last_used_at >= RENEW_EVERY:
        Token.objects.filter(pk=token.pk).update(last_used_at=now, expires_at=now + LIFETIME)
    return token


def revoke(user: User, token_id: str) -> None:
    deleted, _by_model = user.tokens.filter(pk=token_id).delete()
    if not deleted:
        raise NOT_FOUND(_("You have no such token."))


def sign_out_everywhere(user: User, keep: Token | None = None) -> None:
    """End every token but `keep`, every web session, and the links of earlier game mail."""
    with locked(user):
        (user.tokens.exclude(pk=keep.pk) if keep else user.tokens.all()).delete()
        user.session_key = new_key()
        user.mail_key = new_key()
        user.save(update_fields=["session_key", "mail_key"])


def prune() -> None:
    delete_some(Token.objects.filter(expires_at__lte=timezone.now()))


def _digest(secret: str) -> str:
    # The secret is random and long, so a fast hash is as safe as a slow one.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
