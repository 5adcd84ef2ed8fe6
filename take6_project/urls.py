from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path

from take6_project import well_known
from take6_project.monitoring import health, metrics

api: list[URLPattern | URLResolver] = [
    path("", include("games.api.urls")),  # first, since most requests are for these
    path("", include("accounts.api.urls")),
    path("", include("take6_project.people.api")),
    path("", include("accounts.push.urls")),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("api/", include("take6_project.reference.pages")),
    path("admin/", admin.site.urls),
    path("", include("games.web.urls")),
    path("", include("accounts.web.urls")),
    path("", include("take6_project.people.pages")),
    path("", include("outbox.urls")),
    re_path(r"^healthz/?$", health.alive),
    re_path(r"^readyz/?$", health.ready),
    re_path(r"^metrics/?$", metrics.expose),
    path(".well-known/apple-app-site-association", well_known.apple),
    path(".well-known/assetlinks.json", well_known.android),
]

handler400 = "core.responses.bad_request"
handler403 = "core.responses.forbidden"
handler404 = "core.responses.not_found"
handler500 = "core.responses.server_error"
