from collections.abc import Iterable

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern

from core.staff import log
from core.staff.display import moment
from core.staff.pages import StaffAdmin, one_of
from core.staff.search import game_id_in, players_matching


@admin.register(LogEntry)
class LogAdmin(StaffAdmin):
    title = "Staff log"
    list_display = ["when", "who", "about", "what"]
    list_display_links = None
    list_filter = [
        one_of(
            "kind", lambda: {"looks": Q(action_flag=log.LOOK), "changes": ~Q(action_flag=log.LOOK)}
        )
    ]
    ordering = ["-pk"]
    search_help_text = "Who acted, the name or id of a game or an account, or words of the entry."

    def get_urls(self) -> list[URLPattern]:
        """The list says it all."""
        return super().get_urls()[:1]

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return log.entries()

    def matching(self, term: str) -> Q:
        about = game_id_in(term, "object_id") | Q(object_repr__icontains=term)
        players = players_matching(term)
        named = Q(*(Q(change_message__contains=log.account(pk)) for pk in players), _connector=Q.OR)
        involved = named | Q(user__in=players) | Q(object_id__in=players)
        return about | involved | Q(change_message__icontains=term)

    def complete(self, rows: Iterable[LogEntry]) -> None:
        log.with_accounts(rows)

    @admin.display(ordering="pk")
    def when(self, entry: LogEntry) -> str:
        return moment(entry.action_time)

    def who(self, entry: LogEntry) -> str:
        return str(entry.user)

    def about(self, entry: LogEntry) -> str:
        return log.subject(entry)

    def what(self, entry: LogEntry) -> str:
        return log.deed(entry)
