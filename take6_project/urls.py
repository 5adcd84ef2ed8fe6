from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path

from accounts.api import urls as accounts_api
from community.club_hooks import urls as club_hooks
from community.clubs import urls as clubs
from community.policies import urls as policies
from community.profiles import urls as profiles
from community.quick_match import urls as quick_match
from community.ratings import urls as ratings
from community.reports import urls as reports
from community.seasons import urls as seasons
from community.talk import urls as talk
from games.api import urls as games_api
from outbox.webhooks import urls as webhooks
from outbox.webpush import urls as webpush
from take6_project import well_known
from take6_project.monitoring import health, metrics

# One flat list, since each include would add to the cost of every request.
api: list[URLPattern | URLResolver] = [
    *games_api.urlpatterns,  # first, since most requests are for these
    *accounts_api.urlpatterns,
    *quick_match.routes,
    *talk.routes,
    *reports.routes,
    *ratings.routes,
    *profiles.routes,
    *clubs.routes,
    *seasons.routes,
    *webhooks.routes,
    *club_hooks.routes,
]

urlpatterns = [
    path("api/v1/", include((api, "api"))),
    path("api/", include("take6_project.reference.pages")),
    path("admin/", admin.site.urls),
    path("", include("games.web.urls")),
    path("", include(quick_match.pages)),
    path("", include(talk.pages)),
    path("", include(reports.pages)),
    path("", include(policies.pages)),
    path("", include(profiles.pages)),
    path("", include(clubs.pages + seasons.pages)),
    path("", include("accounts.web.urls")),
    path("", include("outbox.urls")),
    path("", include(webpush.pages)),
    path("", include(webhooks.pages + club_hooks.pages)),
    re_path(r"^healthz/?$", health.alive, name="healthz"),
    re_path(r"^readyz/?$", health.ready, name="readyz"),
    re_path(r"^metrics/?$", metrics.expose, name="metrics"),
    path(".well-known/apple-app-site-association", well_known.apple, name="apple_apps"),
    path(".well-known/assetlinks.json", well_known.android, name="android_apps"),
]

handler400 = "core.responses.bad_request"
handler403 = "core.responses.forbidden"
handler404 = "core.responses.not_found"
handler500 = "core.responses.server_error"
