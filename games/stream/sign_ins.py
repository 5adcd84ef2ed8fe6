"""What a stream was opened with, and whether that still holds."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.actions import tokens
from accounts.models import User


class SignIn(NamedTuple):
    """A token, or else a browser's session with the hash that binds it to its account."""

    user_id: str
    token_id: str = ""
    session_key: str = ""
    session_hash: str = ""


def lapsed(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Those that were revoked, have expired or are banned, in at most three queries."""
    by_token = {each.token_id: each for each in sign_ins if each.token_id}
    live = tokens.live().filter(pk__in=by_token).values_list("pk", flat=True)
    in_browsers = [each for each in sign_ins if each.session_key]
    return set(sign_ins) - {by_token[pk] for pk in live} - _live_sessions(in_browsers)


def _live_sessions(sign_ins: list[SignIn]) -> set[SignIn]:
    sessions = Session.objects.filter(pk__in=[each.session_key for each in sign_ins])
    keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    users = User.objects.filter(pk__in={each.user_id for each in sign_ins}, is_active=True)
    hashes = {user.get_session_auth_hash() for user in users.only("password", "session_key")}
    return {each for each in sign_ins if each.session_key in keys and each.session_hash in hashes}
