from django.apps import AppConfig


class CoreWebConfig(AppConfig):
    name = "core.web"
    label = "core_web"
