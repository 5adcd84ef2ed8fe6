"""What a stream was opened with, and whether that still holds."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Token, User
from core import sql

TOKENS = sql.Shape(
    Token,
    parts=[sql.Shape(User, {"id": (Token, "user")}, only=("is_active",))],
    only=("id", "expires_at"),
)


class SignIn(NamedTuple):
    """A token, or else a browser's session with the hash that binds it to its account."""

    user_id: str
    token_id: str = ""
    session_key: str = ""
    session_hash: str = ""


def live(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Those that are neither revoked, expired nor banned, in at most three queries."""
    by_token = {each.token_id: each for each in sign_ins if each.token_id}
    now = timezone.now()
    found = {
        by_token[token.id]
        for token, (users,) in sql.read(TOKENS, "id", list(by_token))
        if token.is_live_for(users[0][0], now)
    }
    in_browsers = [each for each in sign_ins if each.session_key]
    return found | _live_sessions(in_browsers) if in_browsers else found


def _live_sessions(sign_ins: list[SignIn]) -> set[SignIn]:
    sessions = Session.objects.filter(pk__in=[each.session_key for each in sign_ins])
    keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    users = User.objects.filter(pk__in={each.user_id for each in sign_ins}, is_active=True)
    hashes = {user.get_session_auth_hash() for user in users.only("password", "session_key")}
    return {each for each in sign_ins if each.session_key in keys and each.session_hash in hashes}
