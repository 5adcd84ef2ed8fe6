"""The outbox. It knows no game, and whether a mail may be read depends on one."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from core.staff.actions import Action
from core.staff.display import NOTHING, badge, link, moment, redacted, words
from core.staff.filters import by_column, one_of
from core.staff.pages import StaffAdmin
from games.admin import search
from games.admin.secrecy import LookIntoGame
from games.models import Game
from outbox import upkeep
from outbox.kinds import KINDS
from outbox.models import Channel, Notice


def game_of(notice: Notice) -> Game | None:
    return Game.objects.filter(pk=notice.topic).first()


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
    template = "staff/notice_text.html"

    def objection(self) -> str:
        return "" if self.target.text else "Its words are chosen when it is sent."

    def game(self) -> Game | None:
        return game_of(self.target)

    def what(self) -> str:
        return f"the text of notice {self.target.pk}"

    def revealed(self) -> dict[str, Any]:
        return {}


class NoticeAdmin(StaffAdmin):
    title = "Outbox"
    page_template = "staff/notice.html"
    offers = [RetryNotice, ReadNotice]
    list_display = ["what", "to", "state", "game", "posted"]
    list_filter = [
        one_of("trouble", troubles),
        by_column("status", Notice.Status.values),
        by_column("channel", Channel.values),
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
        url = reverse("admin:games_game_changelist")
        html = '<a href="{0}{1}/change/"><code>{1}</code></a>'
        return format_html(html, url, notice.topic) if notice.topic else NOTHING

    @admin.display(ordering="pk")
    def posted(self, notice: Notice) -> str:
        return moment(notice.created_at)
