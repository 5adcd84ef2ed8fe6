from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.api.urls")),
    path("", include("accounts.push.urls")),
    path("", include("games.api.urls")),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("admin/", admin.site.urls),
    path("", include("outbox.urls")),
]

handler400 = "core.responses.bad_request"
handler403 = "core.responses.forbidden"
handler404 = "core.responses.not_found"
handler500 = "core.responses.server_error"
