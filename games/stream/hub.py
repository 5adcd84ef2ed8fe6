"""The open streams of this process. Request and task threads meet the event loop here."""

import asyncio
import json
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from core.live_events import LiveEvent
from core.problems import ProblemType
from games.stream.sign_ins import SignIn

MAX_STREAMS = 20
MAX_PENDING = 1000
GAMES_PER_PARCEL = 16
RETRY_AFTER_SECONDS = 30
REMEMBERED_GAMES = 10_000

TOO_MANY_STREAMS = ProblemType("too_many_streams", 429, _("You have too many streams open."))


class Hint(NamedTuple):
    game_id: str
    version: int
    user_ids: Sequence[str]
    is_minor: bool = False  # no event came with it: a player has moved, say


class Change(NamedTuple):
    """All that a listener has yet to hear of one game."""

    version: int
    is_minor: bool = False
    is_own: bool = False  # some of it shows in this account's view alone


class Parcel(NamedTuple):
    changes: dict[str, Change]
    events: list[LiveEvent]


@dataclass(eq=False, slots=True)
class Listener:
    """One stream. Its methods are for the event loop alone.

    It holds hints and never a view, so one that reads slowly gets the newest, and no backlog.
    """

    ticket: str = field(default_factory=lambda: secrets.token_hex(16))
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)
    sign_in: SignIn | None = None
    wants_views: bool = False
    changes: dict[str, Change] = field(default_factory=dict)
    events: list[LiveEvent] = field(default_factory=list)
    shown: dict[str, int] = field(default_factory=dict)  # the version of each view that it got
    has_ended: bool = False
    _stirred: asyncio.Future[None] | None = None

    def tell(self, game_id: str, change: Change) -> None:
        if before := self.changes.get(game_id):
            change = Change(
                max(change.version, before.version),
                change.is_minor and before.is_minor,
                change.is_own or before.is_own,
            )
        elif len(self.changes) >= MAX_PENDING:
            self.end()
        self.changes[game_id] = change
        self._stir()

    def pass_on(self, event: LiveEvent) -> None:
        if event.name == "game":
            own = json.loads(event.data)
            self.tell(own["id"], Change(own["version"], is_own=True))
        elif len(self.events) >= MAX_PENDING:
            self.end()
        else:
            self.events.append(event)
            self._stir()

    def take(self) -> Parcel:
        taken = {pk: self.changes.pop(pk) for pk in list(islice(self.changes, GAMES_PER_PARCEL))}
        events, self.events = self.events, []
        # A view may be newer than the hint for which it was read.
        news = {
            pk: change
            for pk, change in taken.items()
            if change.is_own or change.version > self.shown.get(pk, -1)
        }
        return Parcel(news, events)

    @property
    def has_news(self) -> bool:
        return bool(self.changes or self.events)

    async def wait(self, seconds: float) -> None:
        """For news or the end."""
        if not (self.has_news or self.has_ended):
            self._stirred = self.loop.create_future()
            timer = self.loop.call_later(seconds, self._stir)
            await self._stirred
            timer.cancel()

    def end(self) -> None:
        self.has_ended = True
        self._stir()

    def _stir(self) -> None:
        if self._stirred and not self._stirred.done():
            self._stirred.set_result(None)


class Hub:
    def __init__(self) -> None:
        self.is_served = False  # whether this process is a server, where streams can open
        self._lock = threading.Lock()
        self._by_ticket: dict[str, Listener] = {}
        self._by_user: dict[str, set[Listener]] = {}
        self._told: dict[str, int] = {}

    @contextmanager
    def applying(self) -> Iterator[Listener]:
        """A listener that hears nothing until the route admits its ticket."""
        listener = Listener()
        self._by_ticket[listener.ticket] = listener
        try:
            yield listener
        finally:
            self._forget(listener)

    def admit(self, ticket: str, sign_in: SignIn, wants_views: bool = False) -> None:
        with self._lock:
            if len(self._by_user.get(sign_in.user_id, ())) >= MAX_STREAMS:
                raise TOO_MANY_STREAMS(retry_after=RETRY_AFTER_SECONDS)
            if listener := self._by_ticket.get(ticket):
                listener.sign_in, listener.wants_views = sign_in, wants_views
                self._by_user.setdefault(sign_in.user_id, set()).add(listener)

    def _forget(self, listener: Listener) -> None:
        with self._lock:
            del self._by_ticket[listener.ticket]
            if listener.sign_in:
                self._by_user[listener.sign_in.user_id].remove(listener)
                if not self._by_user[listener.sign_in.user_id]:
                    del self._by_user[listener.sign_in.user_id]

    def tell(self, hints: Sequence[Hint]) -> None:
        """From any thread."""
        told: list[tuple[Listener, Hint]] = []
        with self._lock:
            for hint in hints:
                if not (hint.is_minor and self.has_told(hint.game_id, hint.version)):
                    self._remember(hint)
                    told += [
                        (one, hint) for pk in hint.user_ids for one in self._by_user.get(pk, ())
                    ]
        if told:
            # In one call, so that a game's listeners are served by one read of its table.
            told[0][0].loop.call_soon_threadsafe(_tell_each, told)

    def pass_on(self, event: LiveEvent) -> None:
        """From any thread."""
        with self._lock:
            for user_id in event.user_ids:
                for listener in self._by_user.get(user_id, ()):
                    listener.loop.call_soon_threadsafe(listener.pass_on, event)

    def has_told(self, game_id: str, version: int) -> bool:
        return self._told.get(game_id, 0) >= version

    def _remember(self, hint: Hint) -> None:
        self._told[hint.game_id] = max(hint.version, self._told.pop(hint.game_id, 0))
        if len(self._told) > REMEMBERED_GAMES:
            del self._told[next(iter(self._told))]

    def listeners(self) -> list[Listener]:
        with self._lock:
            return [listener for own in self._by_user.values() for listener in own]

    def end_all(self) -> None:
        for listener in self.listeners():
            listener.end()


def _tell_each(told: list[tuple[Listener, Hint]]) -> None:
    for listener, hint in told:
        listener.tell(hint.game_id, Change(hint.version, hint.is_minor))


hub = Hub()
