"""Turning what listeners have pending into frames, for many of them in one visit to the database.

Each table is read once for all its listeners. Their sign-ins are checked after that read, so a
change that follows a sign-out never reaches that stream.
"""

import asyncio
import logging
from itertools import islice
from typing import Any

from django.conf import settings
from django.db import close_old_connections

from core.api.rendering import to_json
from core.request_threads import RequestThreads
from games.presentation import views
from games.presentation.shapes import View
from games.stream import sign_ins
from games.stream.hub import Change, Listener, Parcel
from games.tables import store
from games.tables.table import Table

logger = logging.getLogger(__name__)

LISTENERS_PER_VISIT = 256


class Courier:
    """Borrows one request thread at a time. The busier those are, the more one visit serves."""

    def __init__(self, threads: RequestThreads) -> None:
        self.threads = threads
        self.waiting: dict[Listener, asyncio.Future[bytes]] = {}
        self.running: asyncio.Task[None] | None = None

    def frames_for(self, listener: Listener) -> asyncio.Future[bytes]:
        """Ends the listener instead, if it is signed out or that cannot be checked."""
        frames = self.waiting[listener] = listener.loop.create_future()
        self.running = self.running or asyncio.create_task(self._run())
        return frames

    async def _run(self) -> None:
        try:
            while self.waiting:
                first = list(islice(self.waiting, LISTENERS_PER_VISIT))
                await self._visit({listener: self.waiting.pop(listener) for listener in first})
        finally:
            self.running = None

    async def _visit(self, waiting: dict[Listener, asyncio.Future[bytes]]) -> None:
        parcels = {listener: listener.take() for listener in waiting}
        try:
            made = await self.threads.run(pack, parcels)
        except Exception as error:
            logger.warning("Could not read for streams: %s", type(error).__name__)
            made = {}
        for listener, frames in waiting.items():
            if listener not in made:
                listener.end()
            if not frames.cancelled():
                frames.set_result(made.get(listener, b""))


def pack(parcels: dict[Listener, Parcel]) -> dict[Listener, bytes]:
    """For those who are still signed in."""
    close_old_connections()
    wanted = {
        game_id
        for listener, parcel in parcels.items()
        if listener.wants_views
        for game_id, change in parcel.changes.items()
        # Without Redis, a minor hint can hide a step that a command has opened in another process.
        if not (change.is_minor and settings.REDIS_URL)
    }
    tables = {table.game.id: table for table in store.read_tables(list(wanted))}
    live = sign_ins.live({listener.sign_in for listener in parcels if listener.sign_in})
    return {
        listener: _frames(listener, parcel, tables)
        for listener, parcel in parcels.items()
        if listener.sign_in in live
    }


def _frames(listener: Listener, parcel: Parcel, tables: dict[str, Table]) -> bytes:
    frames = [
        _frame("game", to_json(_data(listener, game_id, change, tables.get(game_id))))
        for game_id, change in parcel.changes.items()
    ]
    frames += [_frame(event.name, event.data.encode()) for event in parcel.events]
    return b"".join(frames)


def _data(listener: Listener, game_id: str, change: Change, table: Table | None) -> dict[str, Any]:
    data: dict[str, Any] = {"id": game_id, "version": change.version}
    if listener.wants_views and listener.sign_in:
        data["view"] = view = _view(table, listener.sign_in.user_id) if table else None
        if view:
            data["version"] = listener.shown[game_id] = view["version"]
    return data | {"own": True} if change.is_own else data


def _view(table: Table, user_id: str) -> View | None:
    """Whoever has lost their seat is left to ask, and so to be told why."""
    seat = table.seat_of(user_id)
    try:
        return views.seat_view(table, seat) if seat else None
    except Exception:
        logger.exception("A view could not be made", extra={"game_id": table.game.id})
        return None


def _frame(name: str, data: bytes) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), data)
