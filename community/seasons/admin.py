"""Seasons in the admin."""

from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest

from community.clubs.admin import stake_in
from community.seasons.actions import organising, tending
from community.seasons.models import Fixture, Season
from core.queue import enqueue
from core.staff import search
from core.staff.actions import Action
from core.staff.display import badge, link, moment
from core.staff.pages import StaffAdmin, by_column


class EndSeason(Action[Season]):
    name, label = "end", "End the season"
    explanation = "Calls off its games under way. The standings become final, and members are told."
    log_entry = "Ended the season."
    permissions = ("seasons.change_season",)
    is_final = True
    ends_as = Season.Status.FINISHED

    def objection(self) -> str:
        if not self.target.is_running:
            return "This season has ended."
        return "This season is being ended already." if self.target.ending_as else ""

    def particulars(self) -> str:
        season = self.target
        return f"Of {season.club}, on matchday {season.matchday} of {season.matchdays}."

    def state(self) -> str:
        """A new matchday has games that the confirmation did not speak of."""
        return str(self.target.matchday)

    def own_stake(self) -> str:
        return stake_in(self.target.club, self.staff)

    def perform(self) -> None:
        organising.end_season(self.target, self.ends_as)
        enqueue(tending.TEND, self.target.pk)


class CancelSeason(EndSeason):
    name, label = "cancel", "Cancel the season"
    explanation = "Calls off its games under way. It has no winner, and members are told."
    log_entry = "Cancelled the season."
    ends_as = Season.Status.CANCELLED


class SeasonAdmin(StaffAdmin):
    title = "Seasons"
    page_template = "seasons/admin/season.html"
    offers = [EndSeason, CancelSeason]
    list_display = ["season", "of_club", "state", "matchday", "matchdays", "started"]
    list_filter = [by_column("status", Season.Status.values)]
    list_select_related = ["club"]
    search_help_text = "A season’s or a club’s name or id, or a game’s id or link."

    def matching(self, term: str) -> Q:
        with_game = Fixture.objects.filter(search.game_id_in(term, "game__pk")).values("season")
        named = Q(name__icontains=term) | Q(club__name__icontains=term)
        return named | Q(pk=term.lower()) | Q(club=term.lower()) | Q(pk__in=with_game)

    def page_context(self, request: HttpRequest, target: Any) -> dict[str, Any]:
        return {"fixtures": target.fixtures.select_related("game").order_by("-matchday", "number")}

    def season(self, season: Season) -> str:
        return season.title

    @admin.display(description="Club")
    def of_club(self, season: Season) -> str:
        return link(season.club)

    def state(self, season: Season) -> str:
        return badge(season.status)

    @admin.display(ordering="started_at")
    def started(self, season: Season) -> str:
        return moment(season.started_at)
