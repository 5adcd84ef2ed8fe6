"""The account pages that also need the account's games."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.urls import path

from accounts.web.pages import account_of
from accounts.web.settings import settings_page
from core.web.pages import page
from take6_project.people.export import export
from take6_project.people.record import record


@page
@login_required
def export_page(request: HttpRequest) -> HttpResponse:
    """Exports are limited, so a browser that only prefetches the address must not use one up."""
    if request.method != "POST":
        return HttpResponseRedirect("/settings#data")
    return JsonResponse(
        export(account_of(request)),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="take6-account.json"'},
    )


urlpatterns = [
    path("settings", settings_page, {"record": record}),
    path("settings/export", export_page),
]
