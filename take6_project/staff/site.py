"""The frame of the admin: its sections, its language and its sign-in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import SimpleTemplateResponse
from django.utils import timezone, translation

from accounts.web.sessions import was_won_by_password
from core.addresses import MAX_ADDRESS_LENGTH
from core.staff.display import NOTHING
from take6_project.staff import overview

UNDONE = "You were signed out, so that was not done. Sign in, and do it again."

SECTIONS = {
    "Game": "Games",
    "QuickTable": "Quick matches",
    "User": "Users",
    "Report": "Reports",
    "Rating": "Ratings",
    "Club": "Clubs",
    "Season": "Seasons",
    "Notice": "Outbox",
    "Webhook": "Webhooks",
    "Subscription": "Browsers",
    "InboundMail": "Inbound mail",
    "WordList": "Word list",
    "Policy": "Pages",
    "LogEntry": "Staff log",
    "Group": "Groups",
}


def localized(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """In the reader's time zone, and all in English, since only Django's part is translated."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        zone = getattr(request.user, "time_zone", None)
        with translation.override("en"), timezone.override(zone):
            response = view(request, *args, **kwargs)
            if isinstance(response, SimpleTemplateResponse):
                response.render()
        response["Content-Language"] = "en"
        return response

    return wrapper


class SignInForm(AdminAuthenticationForm):
    """`SignInBackend` counts its guesses together with those at the API and the pages."""

    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": "The login or the password is wrong, or the account is not staff.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Django's field is as long as a name, and an address can be longer.
        widget = forms.TextInput(
            {"autofocus": True, "autocapitalize": "none", "autocomplete": "username"}
        )
        self.fields["username"] = forms.CharField(
            label="Name or address", max_length=MAX_ADDRESS_LENGTH, widget=widget
        )


class StaffSite(admin.AdminSite):
    site_header = "Take 6"
    site_title = "Take 6 admin"
    index_title = "Overview"
    index_template = "staff/overview.html"
    login_form = SignInForm
    enable_nav_sidebar = False
    empty_value_display = NOTHING

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and was_won_by_password(request)

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return super().admin_view(localized(view), cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        if not context["has_permission"]:
            return context
        models = (model for app in context["available_apps"] for model in app["models"])
        urls = {model["object_name"]: model["admin_url"] for model in models}
        sections = [(title, urls[name]) for name, title in SECTIONS.items() if urls.get(name)]
        return context | {"sections": sections, "alarms": overview.alarms()}

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().index(request, overview.context(request))

    def app_index(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return redirect("admin:index")

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        if request.method == "GET" and "undone" in request.GET and not self.has_permission(request):
            messages.warning(request, UNDONE)
        return localized(super().login)(request, extra_context)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Django's form would count no wrong guesses, and leave the account's tokens alive."""
        return redirect("settings")

    def autocomplete_view(self, request: HttpRequest) -> Any:
        raise Http404
