"""A season's page, and what seasons add to the pages of clubs and games."""

from itertools import accumulate, groupby
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.web.pages import account_of
from community.clubs.models import Member
from community.clubs.reading import membership
from community.clubs.web.no_place import explaining_absence
from community.seasons import inputs, notices, shapes
from community.seasons.actions import organising
from community.seasons.models import Season
from community.seasons.reading import fixture_of, season_in, visible_season
from community.seasons.standings import Standing, matches_of, standings
from core.problems import INVALID
from core.web.charts import Line, line_chart
from core.web.pages import Refusal, act_or_show, filled, page, posted, ticked
from games.models import Status
from games.presentation import rulebook, words
from games.rules.options import MAX_SEATS, MIN_SEATS
from games.seams import PageSection
from games.tables.table import Table
from games.web.new_game import DAY, clock_choices

ROWS_ON_THE_CLUB_PAGE = 20
LINES_IN_THE_CHART = 5
MOST_PAST_SEASONS = 100


def club_section(you: Member) -> PageSection:
    seasons = list(you.club.seasons.all()[:MOST_PAST_SEASONS])
    latest = seasons[0] if seasons else None
    context: dict[str, Any] = {"past": [each for each in seasons if not each.is_running]}
    if latest and latest.status != Season.Status.CANCELLED:
        context["shown"] = _shown(latest, you, ROWS_ON_THE_CLUB_PAGE)
    if you.organiser and not (latest and latest.is_running):
        context["form"] = {
            "has_invited": you.club.open_invitations().exists(),
            "sizes": [(size, size) for size in range(MIN_SEATS, MAX_SEATS + 1)],
            "clocks": clock_choices(),
            "day": DAY,
            "presets": [(name, title) for name, (title, _about) in rulebook.PRESETS.items()],
            "lengths": [
                ("1", _("One round")),
                ("2", _("Two rounds")),
                ("", _("As in the chosen rules")),
            ],
        }
    return PageSection("seasons/club_section.html", context)


def start_season(request: HttpRequest, user: User, club_id: str) -> None:
    fields = inputs.NewSeason.read(
        filled(request, "name", "matchdays", "table_size", "step_seconds")
        | ticked(request, "ask_rows", "wait_for_invited")
        | {"rules": filled(request, "preset", "rounds")}
    )
    organising.start(user, club_id, organising.SeasonSetup(**fields))
    messages.success(request, _("The season is set up, and runs by itself from here."))


def game_section(request: HttpRequest, user: User, table: Table) -> PageSection | None:
    fixture = None if table.game.host_seat else fixture_of(table.game.pk)
    if fixture is None or not fixture.season.club.members().filter(user=user).exists():
        return None
    return PageSection("seasons/game_section.html", {"fixture": fixture}, fixture.season_id)


def page_instead(user: User, game_id: str) -> str | None:
    """A club's chat has the link of every table, which only its players can open."""
    fixture = fixture_of(game_id)
    if fixture is None or not fixture.season.club.members().filter(user=user).exists():
        return None
    return reverse("season", args=[fixture.season.club_id, fixture.season_id])


def _shown(season: Season, you: Member, most_rows: int | None = None) -> dict[str, Any]:
    matches = matches_of(season)
    everyone = standings(matches)
    rows = notices.shortened(everyone, you.user_id, most_rows or len(everyone))
    has_results = any(row.games for row in everyone)
    charted = notices.shortened(everyone, you.user_id, LINES_IN_THE_CHART) if has_results else []
    colours = {id(row): colour for colour, row in enumerate(charted, 1)}
    tables = [(each, any(p.user_id == you.user_id for p in each.places)) for each in matches]
    running = [each for each in tables if each[0].status in (Status.ACTIVE, Status.PAUSED)]
    return {
        "season": season,
        "progress": notices.progress(season),
        "winners": season.status == Season.Status.FINISHED and notices.winners(everyone),
        "rows": [(row, notices.points_text(row.points), colours.get(id(row))) for row in rows],
        "has_results": has_results,
        "chart": _chart(charted),
        "running": sorted(running, key=lambda table: not table[1]),
        "matchdays": [
            (number, list(day)) for number, day in groupby(tables, lambda t: t[0].matchday)
        ][::-1],
    }


def _chart(rows: list[Standing]) -> dict[str, Any] | None:
    days = range(max((day for row in rows for day in row.by_matchday), default=0) + 1)
    lines = [
        Line(list(accumulate(float(row.by_matchday.get(day, 0)) for day in days)), colour)
        for colour, row in enumerate(rows, 1)
    ]
    marks = [(day, str(day)) for day in days[1:]]
    return line_chart(lines[::-1], _("Points after each matchday"), marks=marks)


@page
@login_required
@explaining_absence
def season_page(request: HttpRequest, club_id: str, season_id: str) -> HttpResponse:
    user = account_of(request)

    def act() -> HttpResponse:
        match request.POST.get("do"):
            case "length":
                count = inputs.SeasonChange.read(posted(request, "matchdays"))["matchdays"]
                organising.set_matchdays(user, club_id, season_id, count)
            case "start":
                organising.stop_waiting(user, club_id, season_id)
            case "end":
                organising.end(user, club_id, season_id, Season.Status.FINISHED)
            case "cancel":
                organising.end(user, club_id, season_id, Season.Status.CANCELLED)
            case _:
                raise INVALID()
        return redirect("season", club_id, season_id)

    def show(refusal: Refusal | None) -> HttpResponse:
        you = membership(user, club_id)
        season = season_in(you.club, season_id)
        context = {
            "refusal": refusal,
            "you": you,
            "shown": _shown(season, you),
            "rules": capfirst(words.rules_text(season.rules)),
            "clock": words.duration(season.step_seconds),
        }
        return render(request, "seasons/season.html", context)

    return act_or_show(request, act, show)


@require_safe
@login_required
@explaining_absence
def spreadsheet(request: HttpRequest, club_id: str, season_id: str) -> HttpResponse:
    return shapes.spreadsheet(visible_season(account_of(request), club_id, season_id))
