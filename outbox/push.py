"""The push channel."""

from typing import Protocol

import requests
from django.conf import settings

from outbox import fcm, preferences
from outbox.failures import Failure, Rejected, TryLater
from outbox.kinds import Kind, Push
from outbox.models import Notice
from outbox.recipients import Recipient


class Devices(Protocol):
    """Whoever keeps the registrations."""

    def of(self, user_id: str) -> dict[str, str]:
        """The account's registration tokens, by ids that are no secret."""

    def forget(self, registration_token: str) -> None: ...


class PushCarrier:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._session = requests.Session()

    def objection(self, kind: Kind, to: Recipient) -> str:
        if not settings.TAKE6_FCM_CREDENTIALS:
            return "Push has been switched off."
        if not (to.user and self._devices.of(to.user.id)):
            return "The account has no registered device."
        if kind.label and not preferences.of(to.user.id).push[kind.name]:
            return "The account has switched this kind off."
        return ""

    def compose(self, kind: Kind, notice: Notice, to: Recipient) -> Push | None:
        return kind.push(notice, to) if kind.push else None

    def over_cap(self, kind: Kind, notice: Notice, to: Recipient) -> bool:
        return False

    def send(self, notice: Notice, to: Recipient, message: Push) -> None:
        """To every device that lacks it. One device's trouble does not cost the others theirs."""
        failures: list[Failure] = []
        for device, token in self._devices.of(str(notice.user_id)).items():
            if device in notice.reached:
                continue
            try:
                fcm.send(self._session, fcm.build_message(token, message, notice.topic))
                notice.reached.append(device)
            except (Rejected, TryLater) as failure:
                failures.append(failure)
                if isinstance(failure, fcm.DeviceGone):
                    self._devices.forget(token)
        for passing in failures:
            if isinstance(passing, TryLater):
                raise passing
        if not notice.reached:
            raise failures[0] if failures else Rejected("The account has no registered device.")

    def close(self) -> None:
        self._session.close()
