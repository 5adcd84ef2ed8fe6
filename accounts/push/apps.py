from django.apps import AppConfig


class PushConfig(AppConfig):
    name = "accounts.push"

    def ready(self) -> None:
        from accounts.push import devices
        from outbox.delivery import CARRIERS
        from outbox.models import Channel

        CARRIERS[Channel.PUSH] = devices.carrier
