"""Who is staff. Only a superuser decides that, whatever permissions anyone else holds."""

from typing import Any

from django import forms
from django.contrib.auth import admin
from django.contrib.auth.models import Group, Permission
from django.db.models import QuerySet, Value
from django.db.models.functions import Concat
from django.http import HttpRequest

from accounts.admin.moderation import AccountAction
from accounts.models import User
from core.staff.actions import SEE_SECRETS

PLAYER, SUPERUSER = "Player", "Superuser"
SUPPORT = [
    *("clubs.view_club", "clubs.change_club", "seasons.view_season", "seasons.change_season"),
    *("games.view_game", "games.change_game", "games.view_inboundmail"),
    *("outbox.view_notice", "outbox.change_notice"),
    *("webhooks.view_webhook", "webhooks.change_webhook", "webpush.view_subscription"),
    *("accounts.view_user", "accounts.change_user", "admin.view_logentry"),
    *("reports.view_report", "reports.change_report", "wordlist.change_wordlist"),
]
ALL = [*SUPPORT, SEE_SECRETS, "accounts.delete_user"]
GRANTED = [*ALL, "policies.change_policy"]
# Each group is made when it is first given, and is the operator's to change from then on.
READY_MADE = {"Support": SUPPORT, "Support with secrets": ALL}


def role_of(user: User) -> str:
    if not user.is_staff:
        return PLAYER
    if user.is_superuser:
        return SUPERUSER
    return ", ".join(user.groups.order_by("name").values_list("name", flat=True)) or "Staff"


def permissions_named(names: list[str]) -> QuerySet[Permission]:
    full_name = Concat("content_type__app_label", Value("."), "codename")
    return Permission.objects.alias(full_name=full_name).filter(full_name__in=names)


def group_named(name: str) -> Group:
    group, is_new = Group.objects.get_or_create(name=name)
    if is_new:
        group.permissions.set(permissions_named(READY_MADE.get(name, [])))
    return group


class SetRole(AccountAction):
    name, label = "role", "Set the role"
    explanation = (
        "Support can help with games, mail, accounts and reports, and sees no hidden card. "
        "With secrets, they can also look at cards, give seats away, change addresses and "
        "passwords, and delete accounts. A superuser can do all that, and set roles. "
        "The account is not told."
    )

    @classmethod
    def is_open_to(cls, staff: Any) -> bool:
        return bool(staff.is_superuser)

    def own_objection(self) -> str:
        return self.not_without_a_login()

    def particulars(self) -> str:
        return f"Its role is {role_of(self.target)}."

    def state(self) -> str:
        return role_of(self.target)

    def prepare(self) -> None:
        groups = sorted({*READY_MADE, *Group.objects.values_list("name", flat=True)})
        roles = [PLAYER, *(name for name in groups if name not in (PLAYER, SUPERUSER)), SUPERUSER]
        self.fields["role"] = forms.ChoiceField(
            choices=[(role, role) for role in roles],
            initial=role_of(self.target),
            widget=forms.RadioSelect,
        )

    def summary(self) -> str:
        return f"Set the role to {self.cleaned_data['role']}."

    def perform(self) -> None:
        user, role = self.target, self.cleaned_data["role"]
        user.is_staff, user.is_superuser = role != PLAYER, role == SUPERUSER
        user.save(update_fields=["is_staff", "is_superuser"])
        user.groups.set([] if role in (PLAYER, SUPERUSER) else [group_named(role)])
        user.user_permissions.clear()


class GroupAdmin(admin.GroupAdmin):
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return SetRole.is_open_to(request.user)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False

    def formfield_for_manytomany(self, *args: Any, **kwargs: Any) -> Any:
        """Only the permissions that open anything here."""
        return super().formfield_for_manytomany(
            *args, **kwargs, queryset=permissions_named(GRANTED)
        )
