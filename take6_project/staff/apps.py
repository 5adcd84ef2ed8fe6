from importlib import import_module

from django.contrib.admin import apps


class StaffConfig(apps.AdminConfig):
    default_site = "take6_project.staff.site.StaffSite"

    def ready(self) -> None:
        super().ready()
        import_module("take6_project.staff.log")
