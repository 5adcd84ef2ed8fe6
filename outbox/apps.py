from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class OutboxConfig(AppConfig):
    name = "outbox"

    def ready(self) -> None:
        from anymail.signals import tracking

        from outbox.tracking import on_tracking_event

        tracking.connect(on_tracking_event)
        # Each app registers its kinds of notice in a module of this name.
        autodiscover_modules("letters")
