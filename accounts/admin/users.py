from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from accounts.actions import guests
from accounts.admin import moderation, recovery, roles
from accounts.models import AccountKind, User
from core.staff import search
from core.staff.display import badges, moment
from core.staff.pages import StaffAdmin, one_of
from outbox import preferences
from outbox.mail.addresses import MailStatus, reach_of, suspension_of

MOST_GAMES = 20
# Each is given the seats that a user's page lists, and sets on them what is not stored.
SEAT_MARKERS: list[Callable[[list[Any]], None]] = []
BANNED = MailStatus("banned", "A banned account gets no mail.")

STATES = {
    "banned": Q(is_active=False),
    "unverified": Q(email_verified_at=None, kind=AccountKind.PERSON),
    "guest": Q(kind=AccountKind.GUEST),
    "program": Q(kind=AccountKind.PROGRAM),
    "staff": Q(is_staff=True),
}


def states_of(user: User) -> list[str]:
    states = {
        "banned": not user.is_active,
        "unverified": not (user.is_verified or user.is_guest or user.is_program),
        "guest": user.is_guest,
        "program": user.is_program,
        "away": user.is_away,
        "superuser" if user.is_superuser else "staff": user.is_staff,
    }
    return [state for state, applies in states.items() if applies]


class UserAdmin(StaffAdmin):
    title = "Users"
    page_template = "accounts/admin/user.html"
    offers = [
        *(recovery.ResumeMail, moderation.SignOut, moderation.Rename, recovery.ChangeAddress),
        *(recovery.SetPassword, roles.SetRole, moderation.Unban, moderation.Ban, moderation.Delete),
    ]
    list_display = ["name", "email", "state", "joined", "signed_in"]
    list_filter = [one_of("state", lambda: STATES)]
    ordering = ["-joined_at"]
    search_help_text = "A name, an address or an id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.filter(deleted_at=None)

    def matching(self, term: str) -> Q:
        return Q(pk__in=search.accounts_matching(term))

    def page_context(self, request: HttpRequest, target: User) -> dict[str, Any]:
        seats = list(target.seats.select_related("game").order_by("-game__changed_at")[:MOST_GAMES])
        for mark in SEAT_MARKERS:
            mark(seats)
        return {
            "states": states_of(target),
            "guest_until": guests.kept_until(target),
            "programs": target.programs.order_by("joined_at"),
            "role": roles.role_of(target),
            "reach": reach_of(target) if target.is_active else BANNED,
            "preferences": preferences.of(target.pk),
            "suspension": suspension_of(target.email),
            "devices": target.tokens.filter(expires_at__gt=timezone.now()).count(),
            "seats": seats,
        }

    @admin.display(ordering="username_key")
    def name(self, user: User) -> str:
        return format_html("{} <small>{}</small>", user.username, user.pk)

    def state(self, user: User) -> str:
        return badges(states_of(user))

    @admin.display(ordering="joined_at")
    def joined(self, user: User) -> str:
        return moment(user.joined_at)

    @admin.display(description="Last sign-in", ordering="last_login")
    def signed_in(self, user: User) -> str:
        return moment(user.last_login)
