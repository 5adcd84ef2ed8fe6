"""Firebase Cloud Messaging, HTTP v1."""

import json
from contextlib import suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime
from functools import cache, partial
from pathlib import Path
from typing import Any

import requests
from django.conf import settings
from django.utils import timezone

from core.retry_after import asked_wait
from outbox.channels import ChannelDown, Failure, Rejected, TryLater
from outbox.config import TIMEOUT_SECONDS
from outbox.kinds import Push

SCOPE = "https://www.googleapis.com/auth/firebase.messaging"
LONGEST_LIFE = timedelta(days=28)
# Google asks for at least a minute after a 429 that names no time.
QUOTA_WAIT = timedelta(minutes=1)


class DeviceGone(Rejected):
    """The registration token is dead or never was one."""


def build_message(device: str, push: Push, topic: str) -> dict[str, Any]:
    """On the screen, a newer push of the same topic replaces this one."""
    android: dict[str, Any] = {"priority": "high"}
    apns: dict[str, Any] = {"headers": {}, "payload": {"aps": {"sound": "default"}}}
    if topic:
        # No collapse_key: FCM ignores it for notifications.
        android["notification"] = {"tag": topic}
        apns["headers"]["apns-collapse-id"] = topic
    if push.answer_by:
        life = min(max(push.answer_by - timezone.now(), timedelta(0)), LONGEST_LIFE)
        android["ttl"] = f"{life.total_seconds():.0f}s"
        apns["headers"]["apns-expiration"] = f"{push.answer_by.timestamp():.0f}"
    if "badge" in push.data:
        badge = apns["payload"]["aps"]["badge"] = int(push.data["badge"])
        android.setdefault("notification", {})["notification_count"] = badge
    notification = {"title": push.subject[:100], "body": push.text[:400]}
    shown = {"notification": notification, "data": dict(push.data)}
    return {"token": device, **shown, "android": android, "apns": apns}


def send(session: requests.Session, message: dict[str, Any]) -> None:
    credentials = _signed_in(session)
    url = f"{settings.TAKE6_FCM_URL}/v1/projects/{credentials.project_id}/messages:send"
    headers = {"Authorization": f"Bearer {credentials.token}"}
    try:
        answer = session.post(
            url, json={"message": message}, headers=headers, timeout=TIMEOUT_SECONDS
        )
    except requests.RequestException as error:
        raise ChannelDown(f"FCM did not answer: {type(error).__name__}") from error
    if answer.status_code == 401:
        credentials.token = None
    if answer.status_code != 200:
        raise _failure(answer)


@cache
def _credentials(path: str) -> Any:
    # Google's library is slow to import, and most processes never push.
    from google.oauth2.service_account import Credentials

    account = json.loads(Path(path).read_bytes())
    return Credentials.from_service_account_info(account, scopes=[SCOPE])  # type: ignore[no-untyped-call]


def _signed_in(session: requests.Session) -> Any:
    from google.auth.transport.requests import Request

    try:
        credentials = _credentials(settings.TAKE6_FCM_CREDENTIALS)
        if not credentials.valid:
            credentials.refresh(partial(Request(session), timeout=TIMEOUT_SECONDS))
    except Exception as error:
        raise ChannelDown(f"Google did not sign the service account in: {error}") from error
    return credentials


def _failure(answer: requests.Response) -> Failure:
    status, error = answer.status_code, _error_in(answer)
    details = error.get("details", [])
    code = next((d["errorCode"] for d in details if "errorCode" in d), error.get("status", ""))
    reason = f"FCM answered {status} {code}: {error.get('message', '')}"
    fields = [v.get("field") for d in details for v in d.get("fieldViolations", [])]
    about_token = "message.token" in fields or "registration token" in error.get("message", "")
    # A bare 404 is a wrong project, and most 400s are our payload: neither is the device's fault.
    if code == "UNREGISTERED" or (status == 400 and about_token):
        return DeviceGone(reason)
    if status == 400 or code == "SENDER_ID_MISMATCH":
        return Rejected(reason)
    if code == "THIRD_PARTY_AUTH_ERROR" or status == 500:
        # THIRD_PARTY_AUTH_ERROR means that the key for Apple is wrong. Android devices still work.
        return TryLater(reason, _retry_after(answer))
    default = QUOTA_WAIT if status == 429 else timedelta(0)
    return ChannelDown(reason, _retry_after(answer) or default)


def _error_in(answer: requests.Response) -> dict[str, Any]:
    # A proxy's answer is HTML.
    with suppress(ValueError, LookupError, TypeError):
        return dict(answer.json()["error"])
    return {}


def _retry_after(answer: requests.Response) -> timedelta:
    """Google may name a date instead of the seconds."""
    header = answer.headers.get("Retry-After", "")
    with suppress(ValueError, TypeError, OverflowError):
        header = f"{(parsedate_to_datetime(header) - timezone.now()).total_seconds():.0f}"
    return asked_wait(header)
