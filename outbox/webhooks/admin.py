"""Hooks in the admin. Staff see a hook's host, and never its URL or secret."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from core.staff import search
from core.staff.actions import Action
from core.staff.display import badge, link, moment
from core.staff.pages import StaffAdmin, by_column, one_of
from outbox.webhooks import actions
from outbox.webhooks.models import Format, OffReason, Webhook
from outbox.webhooks.owners import keepers_of


def statuses() -> dict[str, Q]:
    on = Q(off_reason="")
    return {"active": on & Q(failures=0), "failing": on & Q(failures__gt=0), "off": ~on}


class SwitchOff(Action[Webhook]):
    name, label, is_offered_in_lists = "off", "Switch off", True
    log_entry = "Switched the webhook off."
    explanation = (
        "Stops its deliveries and tells its owner, who can switch it on again with a test that "
        "succeeds. To stop that too, ban the account, or the club’s organisers."
    )
    permissions = ("webhooks.change_webhook",)

    @classmethod
    def name_of(cls, target: Webhook) -> str:
        return f"The webhook of {target.user or keepers_of(target).owner_name} at {target.host}"

    def objection(self) -> str:
        return "It is switched off already." if self.target.off_reason else ""

    def player(self) -> Any:
        return self.target.user

    def perform(self) -> None:
        actions.switch_off(self.target, OffReason.STAFF)


@admin.register(Webhook)
class WebhookAdmin(StaffAdmin):
    title = "Webhooks"
    page_template = "webhooks/admin/webhook.html"
    offers = [SwitchOff]
    list_display = ["to", "owner", "format", "state", "added"]
    list_filter = [one_of("status", statuses), by_column("format", Format.values)]
    ordering = ["-created_at"]
    search_help_text = "An owner’s name or address, a host, or a webhook’s or club’s id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Webhook]:
        return Webhook.objects.select_related("user").defer("url", "secret")

    def matching(self, term: str) -> Q:
        by_id = Q(pk=term.lower()) | Q(group__endswith=f":{term.lower()}")
        return by_id | Q(host__icontains=term) | Q(user__in=search.players_matching(term))

    def page_context(self, request: HttpRequest, target: Webhook) -> dict[str, Any]:
        return {"owner": self.owner(target)}

    def to(self, hook: Webhook) -> str:
        return hook.host

    def owner(self, hook: Webhook) -> str:
        return link(hook.user) if hook.user else keepers_of(hook).owner_name

    @admin.display(description="Status")
    def state(self, hook: Webhook) -> str:
        return badge(hook.status)

    @admin.display(ordering="created_at")
    def added(self, hook: Webhook) -> str:
        return moment(hook.created_at)
