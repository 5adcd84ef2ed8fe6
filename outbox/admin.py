"""Notices in the admin. Whether one may be read depends on the game that is its topic."""

from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from core.staff import search
from core.staff.actions import Action, LookIntoGame
from core.staff.display import NOTHING, badge, link, moment, page_url, redacted, words
from core.staff.pages import StaffAdmin, by_column, one_of
from outbox import upkeep
from outbox.channels import CHANNELS
from outbox.kinds import KINDS
from outbox.models import Notice


def game_of(notice: Notice) -> Any:
    return apps.get_model(settings.OUTBOX_TOPIC_MODEL).objects.filter(pk=notice.topic).first()


def troubles() -> dict[str, Q]:
    pending, tried = Q(status=Notice.Status.PENDING), Q(attempts__gt=0)
    return {
        "backlog": pending & (tried | Q(due_at__lte=timezone.now())),
        "errors": pending & tried | Q(status=Notice.Status.FAILED),
    }


class RetryNotice(Action[Notice]):
    name, label, is_offered_in_lists = "retry", "Retry now", True
    explanation = (
        "Tries to send it now. It is written afresh, and dropped if it has become obsolete "
        "or its recipient does not want it."
    )
    permissions = ("outbox.change_notice",)

    def objection(self) -> str:
        return "It has been sent." if self.target.status == Notice.Status.SENT else ""

    def summary(self) -> str:
        return f"Retried notice {self.target.pk}."

    def perform(self) -> None:
        upkeep.retry(Notice.objects.filter(pk=self.target.pk))


class ReadNotice(LookIntoGame[Notice]):
    name, label = "read", "Read it"
    explanation = (
        "Shows the subject and the text, which can hold a hand. The look is logged under your name."
    )
    template = "outbox/admin/notice_text.html"

    def objection(self) -> str:
        return "" if self.target.text else "Its words are chosen when it is sent."

    def game(self) -> Any:
        return game_of(self.target)

    def what(self) -> str:
        return f"the text of notice {self.target.pk}"

    def revealed(self) -> dict[str, Any]:
        return {}


@admin.register(Notice)
class NoticeAdmin(StaffAdmin):
    title = "Outbox"
    page_template = "outbox/admin/notice.html"
    offers = [RetryNotice, ReadNotice]
    list_display = ["what", "to", "state", "game", "posted"]
    list_filter = [
        one_of("trouble", troubles),
        by_column("status", Notice.Status.values),
        by_column("channel", CHANNELS),
        by_column("kind", KINDS),
    ]
    ordering = ["-pk"]
    search_help_text = "A recipient’s name or address, or a game’s id or link."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return Notice.objects.select_related("user").defer("text")

    def matching(self, term: str) -> Q:
        found = Q(user__in=search.players_matching(term)) | search.game_id_in(term, "topic")
        address = search.address_in(term)
        return found | Q(address=address) | Q(sent_to=address) if "@" in term else found

    def page_context(self, request: HttpRequest, target: Notice) -> dict[str, Any]:
        game = game_of(target)
        return {"game": game, "is_readable": game and game.has_ended}

    @admin.display(description="What")
    def what(self, notice: Notice) -> str:
        return words(notice)

    def to(self, notice: Notice) -> str:
        name = link(notice.user) if notice.user else ""
        return format_html("{} <small>{}</small>", name, notice.sent_to or notice.address)

    @admin.display(description="Status")
    def state(self, notice: Notice) -> str:
        return format_html(
            "{} <small>{}</small>", badge(notice.status), redacted(notice.last_error)
        )

    def game(self, notice: Notice) -> str:
        if not notice.topic:
            return NOTHING
        url = page_url(apps.get_model(settings.OUTBOX_TOPIC_MODEL)(pk=notice.topic))
        return format_html('<a href="{}"><code>{}</code></a>', url, notice.topic)

    @admin.display(ordering="pk")
    def posted(self, notice: Notice) -> str:
        return moment(notice.created_at)
