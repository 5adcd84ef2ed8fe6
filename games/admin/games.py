"""The list of games, and its search."""

import re
from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from core.staff.display import NOTHING, badges, moment
from core.staff.pages import StaffAdmin, by_column, one_of
from core.staff.search import address_in, game_id_in, players_matching
from games.admin import game_page, trouble
from games.admin.interventions import (
    Cancel,
    ExtendDeadline,
    MoveForMissing,
    Pause,
    Resume,
    Retry,
)
from games.admin.seat_interventions import GiveSeat, SendTurnMail, StartAutopilot, games_taken_from
from games.admin.secrecy import SeeCards
from games.models import Game, Invitation, Seat, Status, Visibility
from games.presentation.words import listed
from games.tables import store
from outbox.models import Notice

SUBJECT_PREFIX = re.compile(r"^(?:\w{2,3}: ?)*Take 6: ", re.IGNORECASE)


def troubles() -> dict[str, Q]:
    """Gathered first, or SQLite would look for these few through the order of the whole list."""
    return {
        name: Q(pk__in=Game.objects.filter(kind)) for name, kind in trouble.conditions().items()
    }


class GameAdmin(StaffAdmin):
    title = "Games"
    page_template = "games/admin/game.html"
    offers = [
        *(Retry, Resume, SendTurnMail, ExtendDeadline, MoveForMissing, StartAutopilot, Pause),
        *(GiveSeat, SeeCards, Cancel),
    ]
    list_display = ["game", "state", "players", "progress", "due", "created"]
    list_filter = [
        one_of("trouble", troubles),
        by_column("status", Status.values),
        by_column("visibility", Visibility.values),
    ]
    ordering = ["-created_at"]
    search_help_text = "A player’s name or address, or a game’s name, id or link."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.prefetch_related(Prefetch("seats", Seat.objects.order_by("number")))

    def matching(self, term: str) -> Q:
        return games_matching(term)

    def page_context(self, request: HttpRequest, target: Game) -> dict[str, Any]:
        return game_page.context(target)

    def complete(self, rows: Iterable[Game]) -> None:
        paused = {game.pk: game for game in rows if game.status == Status.PAUSED}
        for table in store.read_tables(list(paused)) if paused else ():
            game_page.mark_awaited(table, paused[table.game.pk].seats.all())

    def game(self, game: Game) -> str:
        return format_html("{} <small>{}</small>", game, game.pk if game.name else "")

    def state(self, game: Game) -> str:
        return badges(trouble.states_of(game))

    def players(self, game: Game) -> str:
        seats = game.seats.all()
        awaited = listed(seat.name for seat in seats if seat.awaited)
        names = listed(seat.name for seat in seats)
        return format_html("{} <small>{}</small>", names, awaited and f"waiting for {awaited}")

    def progress(self, game: Game) -> str:
        return f"Round\xa0{game.round}, turn\xa0{game.turn}" if game.round else NOTHING

    @admin.display(description="Deadline", ordering="deadline")
    def due(self, game: Game) -> str:
        return moment(game.deadline)

    @admin.display(ordering="created_at")
    def created(self, game: Game) -> str:
        return moment(game.created_at)


def games_matching(term: str) -> Q:
    players = players_matching(term)
    by_name = game_id_in(term) | _named(SUBJECT_PREFIX.sub("", term))
    named = Game.objects.filter(by_name | Q(pk__in=games_taken_from(players)))
    seated = Seat.objects.filter(user__in=players)
    # Whoever was written to about a game may ask about it, with or without a seat.
    told = Notice.objects.filter(user__in=players).values("topic")
    invited = Invitation.objects.filter(email=address_in(term)).exclude(email="")
    # A union, since PostgreSQL runs a large subquery under an OR again for every game.
    return Q(pk__in=named.values("pk").union(seated.values("game"), invited.values("game"), told))


def _named(name: str) -> Q:
    if name.isascii():
        return Q(name__icontains=name)
    # SQLite folds the case of ASCII letters only, and so does PostgreSQL in the C locale.
    spellings = {name, name.lower(), name.upper(), name.title(), name.capitalize()}
    return Q(*(Q(name__icontains=spelling) for spelling in spellings), _connector=Q.OR)
