"""What a game's page shows. The table and the history are those that a spectator sees."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import InterfaceError, OperationalError

from core.problems import Problem
from core.staff.display import span
from games import narration, store, views
from games.actions.clock import full_time
from games.admin import reach, trouble
from games.models import Game, Invitation, Seat
from games.phrases import listed
from games.rules.cards import heads
from outbox.models import Notice

logger = logging.getLogger(__name__)

MOST_MAILS = 12


def context(game: Game) -> dict[str, Any]:
    seats = list(game.seats.select_related("user").order_by("number"))
    tone, diagnosis = trouble.diagnosis(game, seats)
    moved = set(game.seats.filter(plays__step=game.step).values_list("number", flat=True))
    players = [_player(game, seat, seat.number in moved) for seat in seats]
    invited = game.invitations.filter(status=Invitation.Status.PENDING).select_related("user")
    return {
        "states": trouble.states_of(game),
        "tone": tone,
        "diagnosis": diagnosis,
        "players": players,
        "unreached": listed(each["seat"].name for each in players if each["is_unreached"]),
        "invitations": invited.order_by("created_at"),
        "time_per_step": span(full_time(game)),
        "notices": Notice.objects.filter(topic=game.pk)
        .select_related("user")
        .order_by("-pk")[:MOST_MAILS],
        "inbound": game.inbound_mail.select_related("user").order_by("-pk")[:MOST_MAILS],
        **_position(game, seats),
    }


@contextmanager
def surviving(game: Game, faults: list[str]) -> Iterator[None]:
    """A broken game is the one that most needs its page. An error's text may quote a hand."""
    try:
        yield
    except (Problem, OperationalError, InterfaceError):
        raise
    except Exception as error:
        logger.exception("A game's stored state is broken", extra={"game_id": game.pk})
        faults.append(type(error).__name__)


def drawn(cards: list[int]) -> list[dict[str, int]]:
    return [{"number": card, "heads": heads(card)} for card in cards]


def _position(game: Game, seats: list[Seat]) -> dict[str, Any]:
    faults: list[str] = []
    shown: dict[str, Any] = {"faults": faults}
    if table := store.read_table(game.pk):
        with surviving(game, faults):
            shown["board"] = _board(views.seat_view(table, None))
        with surviving(game, faults):
            shown["history"] = _history(views.events_seen_by(table, None), seats)
    return shown


def _board(view: views.View) -> dict[str, Any]:
    names = {player["seat"]: player["name"] for player in view["players"]}
    options = (
        name if value is True else f"{name}: {value}"
        for name, value in view["rules"].items()
        if value and name != "preset"
    )
    return {
        "phase": (view["phase"] or "").replace("_", " "),
        "preset": view["rules"]["preset"],
        "options": listed(options).replace("_", " "),
        "rows": [
            row | {"cards": drawn(row["cards"]), "free": range(row["limit"] - len(row["cards"]))}
            for row in view["rows"]
        ],
        "revealed": [(names[each["seat"]], drawn([each["card"]])) for each in view["revealed"]],
        "draft_pool": drawn(view["draft_pool"]),
        "secret": view["secret"],
    }


def _history(events: list[dict[str, Any]], seats: list[Seat]) -> list[dict[str, Any]]:
    """Newest first. It needs only the names, so it is there when the table cannot be drawn."""
    players = [{"seat": seat.number, "name": seat.name, "user_id": seat.user_id} for seat in seats]
    lines = narration.narrate(events, {"you": None, "players": players})
    return [
        {
            "text": line.text,
            "at": datetime.fromisoformat(line.event["at"]),
            "by_staff": line.event.get("reason") == "staff",
        }
        for line in lines
    ][::-1]


def _player(game: Game, seat: Seat, has_moved: bool) -> dict[str, Any]:
    states = {
        "awaited": seat.awaited and not seat.autopilot,
        "moved": has_moved and game.is_running,
        "host": seat.number == game.host_seat,
        "bot": seat.bot,
        "autopilot": seat.autopilot,
        "resigned": seat.resigned,
        "away": seat.away_until,
        "won": seat.rank == 1,
    }
    mail = reach.of_seat(seat, seat.user) if seat.user and seat.is_person else None
    return {
        "seat": seat,
        "states": [state for state, applies in states.items() if applies],
        "reach": mail,
        "is_unreached": seat.awaited and seat.is_present and mail and mail.code != "ok",
    }
