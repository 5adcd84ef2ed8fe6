from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class OutboxConfig(AppConfig):
    name = "outbox"

    def ready(self) -> None:
        # Each app registers its kinds of notice in a module of this name.
        autodiscover_modules("letters")
