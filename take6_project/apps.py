from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class ProjectConfig(AppConfig):
    name = "take6_project"

    def ready(self) -> None:
        # Without a broker any process may run any task, so all of them load every task.
        import_module("take6_project.celery")
        import_module("take6_project.sweep")
        for name in ("tasks", "wiring", "letters"):
            autodiscover_modules(name)
