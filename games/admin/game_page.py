"""What a game's page shows. The table and the history are those that a spectator sees."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import InterfaceError, OperationalError

from core.problems import Problem
from core.staff.display import span
from games.actions.clock import full_time
from games.admin import trouble
from games.models import Game, Invitation, Seat, Status
from games.presentation import narration, shapes, views
from games.presentation.events import GameEvent
from games.presentation.shapes import Named
from games.presentation.words import listed
from games.rules import engine
from games.rules.cards import heads
from games.tables import store
from games.tables.table import Table
from outbox import preferences
from outbox.mail.addresses import MailStatus, reach_of
from outbox.models import MAIL, Notice

logger = logging.getLogger(__name__)

MOST_MAILS = 12


def context(game: Game) -> dict[str, Any]:
    seats = list(game.seats.select_related("user").order_by("number"))
    table = store.read_table(game.pk)
    if table:
        mark_awaited(table, seats)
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
        **_position(table, seats),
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


def mark_awaited(table: Table, seats: Iterable[Seat]) -> None:
    """A paused game stores nobody as awaited. These copies get who is, once it goes on."""
    if table.game.status == Status.PAUSED and table.game.step_closed_at is None:
        with surviving(table.game, []):
            missing = set(engine.asked_seats(table.state)) - set(table.plays)
            for seat in seats:
                seat.awaited = seat.number in missing


def mark_awaited_if_paused(seats: list[Seat]) -> None:
    """The same for one account's seats, each in another game."""
    paused = {seat.game_id: seat for seat in seats if seat.game.status == Status.PAUSED}
    for table in store.read_tables(list(paused)) if paused else ():
        mark_awaited(table, [paused[table.game.pk]])


def drawn(cards: list[int]) -> list[dict[str, int]]:
    return [{"number": card, "heads": heads(card)} for card in cards]


def _position(table: Table | None, seats: list[Seat]) -> dict[str, Any]:
    faults: list[str] = []
    shown: dict[str, Any] = {"faults": faults}
    if table:
        with surviving(table.game, faults):
            shown["board"] = _board(views.seat_view(table, None))
        with surviving(table.game, faults):
            shown["history"] = _history(views.events_seen_by(table, None), seats)
    return shown


def _board(view: shapes.View) -> dict[str, Any]:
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
            {**row, "cards": drawn(row["cards"]), "free": range(row["limit"] - len(row["cards"]))}
            for row in view["rows"]
        ],
        "revealed": [(names[each["seat"]], drawn([each["card"]])) for each in view["revealed"]],
        "draft_pool": drawn(view["draft_pool"]),
        "secret": view["secret"],
    }


def _history(events: list[GameEvent], seats: list[Seat]) -> list[dict[str, Any]]:
    """Newest first. It needs only the names, so it is there when the table cannot be drawn."""
    players: list[Named] = [
        {"seat": seat.number, "name": seat.name, "user_id": seat.user_id} for seat in seats
    ]
    lines = narration.narrate_for(events, players, game_id=seats[0].game_id if seats else "")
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
    mail = mail_reach(seat)
    return {
        "seat": seat,
        "states": [state for state, applies in states.items() if applies],
        "reach": mail,
        "is_unreached": seat.has_to_move and mail and mail.code != "ok",
    }


def mail_reach(seat: Seat) -> MailStatus | None:
    user = seat.user
    if user is None or seat.resigned:
        return None
    if seat.muted:
        return MailStatus("muted", "They have muted this game.")
    reach = reach_of(user)
    # These two are about the server, and would hide what the player has switched off.
    if reach.code not in ("ok", "delayed", "not_configured"):
        return reach
    wanted = preferences.of(user.pk)
    if not wanted.kinds["mail"]["your_turn"]:
        return MailStatus("unsubscribed", "They have switched off the mail about their turn.")
    mails = Notice.objects.filter(topic=seat.game_id, user=user, channel=MAIL)
    last = mails.exclude(status=Notice.Status.DROPPED).order_by("pk").last()
    if last and last.last_error and last.attempts:
        code = "failed" if last.status == Notice.Status.FAILED else "delayed"
        return MailStatus(code, f"The last mail has not gone: {last.last_error}")
    if wanted.digest_at is not None:
        digest = f"They get a daily digest at {wanted.digest_at:%H:%M} ({user.time_zone})."
        return MailStatus(reach.code, f"{reach.detail} {digest}")
    return reach
