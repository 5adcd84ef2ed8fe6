from django.apps import AppConfig


class GamesWebConfig(AppConfig):
    name = "games.web"
    label = "games_web"
