from django.contrib import admin


class StaffSite(admin.AdminSite):
    site_header = site_title = "Take 6"
