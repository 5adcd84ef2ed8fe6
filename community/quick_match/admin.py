"""The games that quick match has opened: who asked for what, and when bots fill in."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest

from community.quick_match import reading
from community.quick_match.models import QuickTable
from core.staff import search
from core.staff.display import badge, link, moment
from core.staff.pages import StaffAdmin, one_of
from games.models import Seat, Status


class QuickTableAdmin(StaffAdmin):
    title = "Quick matches"
    page_template = "quick_match/admin/table.html"
    list_display = ["opened", "its_game", "status", "seats", "bots_fill_in"]
    list_filter = [one_of("status", lambda: {each: Q(game__status=each) for each in Status.values})]
    list_select_related = ["game"]
    ordering = ["-game__created_at"]
    search_help_text = "A player’s name or address, or a game’s id or link."

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.view_game")

    def matching(self, term: str) -> Q:
        seats = Seat.objects.filter(user__in=search.players_matching(term))
        return Q(game__in=seats.values("game")) | search.game_id_in(term, "game__pk")

    def complete(self, rows: Iterable[Any]) -> None:
        times = reading.bot_times([row.pk for row in rows])
        for row in rows:
            row.earliest_wish = times.get(row.pk)

    def page_context(self, request: HttpRequest, target: Any) -> dict[str, Any]:
        self.complete([target])
        return {"seats": target.game.seats.select_related("user", "wish").order_by("number")}

    @admin.display(ordering="game__created_at")
    def opened(self, table: QuickTable) -> str:
        return moment(table.game.created_at)

    @admin.display(description="Game")
    def its_game(self, table: QuickTable) -> str:
        return link(table.game)

    def status(self, table: QuickTable) -> str:
        return badge(table.game.status)

    def seats(self, table: QuickTable) -> int:
        return table.game.seat_count

    def bots_fill_in(self, table: Any) -> str:
        return moment(table.earliest_wish)
