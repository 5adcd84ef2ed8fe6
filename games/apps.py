from django.apps import AppConfig

from games.signals import game_changed


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from anymail.signals import inbound

        from games.mail.incoming.webhook import on_inbound_event
        from games.stream.publishing import announce

        game_changed.connect(announce)
        inbound.connect(on_inbound_event)
