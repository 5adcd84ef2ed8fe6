from django.apps import AppConfig

from games.signals import game_changed


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.stream.publishing import announce

        game_changed.connect(announce)
