"""Sending a push to each of an account's devices."""

from dataclasses import replace
from typing import Protocol

import requests
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from core.registries import badge_of
from outbox.channels import Carrier, Channel, Failure, Rejected, TryLater
from outbox.kinds import Kind, Push, Recipient
from outbox.models import Notice
from outbox.push import fcm, waiting


class Devices(Protocol):
    """Whoever keeps the registrations."""

    def of(self, user_id: str) -> dict[str, str]:
        """The account's registration tokens, by ids that are no secret."""

    def forget(self, registration_token: str) -> None: ...


class PushCarrier(Carrier):
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._session = requests.Session()

    def objection(self, kind: Kind, to: Recipient) -> str:
        if not (to.user and self._devices.of(to.user.id)):
            return "The account has no registered device."
        return ""

    def send(self, notice: Notice, to: Recipient, message: Push) -> None:
        """To every device that lacks it. One device's trouble does not cost the others theirs."""
        message = waiting.added_to(message, notice, to)
        failures: list[Failure] = []
        message = replace(message, data={**message.data, "badge": str(badge_of(to.user))})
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


def push_channel(devices: Devices) -> Channel:
    return Channel(
        "push",
        _("By push, in an app"),
        lambda: PushCarrier(devices),
        is_short=True,
        is_on=lambda: bool(settings.TAKE6_FCM_CREDENTIALS),
    )
