"""An account as its owner sees it."""

from typing import Any

from accounts.models import User
from core.times import rfc3339


def profile(user: User) -> dict[str, Any]:
    return {
        "id": user.pk,
        "username": user.username,
        "email": user.email,
        "email_verified": user.is_verified,
        "language": user.language,
        "time_zone": user.time_zone,
        "joined_at": rfc3339(user.joined_at),
    }
