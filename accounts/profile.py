"""An account as its owner sees it."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.actions.vacation import time_left
from accounts.models import Block, Token, User
from core.times import rfc3339
from outbox import preferences
from outbox.addresses import mail_status


def profile(user: User) -> dict[str, Any]:
    status, wanted = mail_status(user), preferences.of(user.pk)
    away = user.away_until is not None and user.away_until > timezone.now()
    return {
        "id": user.pk,
        "username": user.username,
        "email": user.email,
        "email_verified": user.is_verified,
        "pending_email": user.pending_email or None,
        "has_password": user.has_usable_password(),
        "language": user.language,
        "time_zone": user.time_zone,
        "joined_at": rfc3339(user.joined_at),
        "away_until": rfc3339(user.away_until) if away else None,
        "vacation_days_left": round(time_left(user) / timedelta(days=1), 2),
        "mail_status": status.code,
        "mail_status_detail": status.detail,
        "mail_kinds": wanted.mail,
        "push_kinds": wanted.push,
        "quiet_hours": _quiet_hours(wanted.quiet_hours),
    }


def token_entry(token: Token, current: Token | None = None) -> dict[str, Any]:
    return {
        "id": token.pk,
        "device": token.device,
        "current": token == current,
        "created_at": rfc3339(token.created_at),
        "last_used_at": rfc3339(token.last_used_at),
        "expires_at": rfc3339(token.expires_at),
    }


def block_entry(block: Block) -> dict[str, Any]:
    return {
        "user_id": block.blocked_id,
        "username": block.blocked.username,
        "created_at": rfc3339(block.created_at),
    }


def _quiet_hours(hours: preferences.QuietHours | None) -> dict[str, str] | None:
    return {"start": f"{hours.start:%H:%M}", "end": f"{hours.end:%H:%M}"} if hours else None
