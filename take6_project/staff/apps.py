from django.contrib.admin import apps


class StaffConfig(apps.AdminConfig):
    default_site = "take6_project.staff.site.StaffSite"
