"""Each confirmation page has a random ticket, by which a second tap on its button is known."""

import json
from collections.abc import Mapping
from typing import Any

from django.contrib.admin.models import LogEntry
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.models import UsedKey


class Ticket:
    """For one target. The same page sent with other answers is another request."""

    def __init__(self, staff: Any, action: str, target_id: object, data: Mapping[str, Any]) -> None:
        # The ticket itself is never stored, so the digest gives away no password among the answers.
        asked = json.dumps([staff.pk, action, str(target_id), sorted(data.items())])
        self._digest = salted_hmac("staff ticket", asked, algorithm="sha256").hexdigest()
        self._exists = bool(data.get("ticket"))

    def use(self, entry: LogEntry) -> None:
        """In the action's transaction, so that a refusal or a crash leaves it unused."""
        if self._exists:
            made = {"result_id": str(entry.pk), "created_at": timezone.now()}
            UsedKey.objects.update_or_create(digest=self._digest, defaults=made)

    def used_for(self) -> LogEntry | None:
        used = UsedKey.objects.filter(digest=self._digest).first()
        return LogEntry.objects.filter(pk=used.result_id).first() if used else None
