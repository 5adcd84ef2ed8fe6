"""One game, and the people at it. They know only the API, and repeat what gets no answer."""

import time
from dataclasses import dataclass, field
from random import Random
from threading import Event
from typing import Any

import httpx

from drill.ledger import NO_ANSWER, Answer, Ledger, Move, Place
from tests.services.player import Player

RETRY_SECONDS = 0.1


class Dismissed(Exception):
    """The drill is over, though this request has not succeeded."""


def ask(ledger: Ledger, player: Player, route: str, move: Move | None = None) -> Any:
    """Read a game or send a move, once. The view, or None if the answer was not a 200."""
    asked_at, is_move = time.monotonic(), move is not None
    try:
        response = player.request("PUT" if is_move else "GET", route, move)
    except httpx.TransportError:
        ledger.answers.append(Answer(is_move, asked_at, time.monotonic() - asked_at, NO_ANSWER))
        return None
    seconds, retry_after = time.monotonic() - asked_at, response.headers.get("Retry-After", "")
    ledger.answers.append(Answer(is_move, asked_at, seconds, response.status_code, retry_after))
    return response.json() if response.status_code == httpx.codes.OK else None


def by_seat(people: list[Player], view: Any) -> dict[int, Player]:
    seats = {player["name"]: player["seat"] for player in view["players"]}
    return {seats[person.name]: person for person in people}


@dataclass
class Table:
    """The last person to move in a step needs a permit, so the drill sets the game's pace."""

    id: str
    people: dict[int, Player]
    view: Any
    random: Random
    ledger: Ledger
    dismissed: Event
    permits: float = field(default=0, init=False)

    @property
    def has_ended(self) -> bool:
        return self.view["status"] in ("finished", "cancelled")

    @property
    def awaited(self) -> list[int]:
        return [player["seat"] for player in self.view["players"] if player["awaited"]]

    @property
    def is_at_rest(self) -> bool:
        """It has ended, or waits for nothing but a permit."""
        waits_for_one = len(self.awaited) == 1 and self.awaited[0] in self.people
        return self.has_ended or (waits_for_one and not self.permits)

    def go_on_with(self, game: str, people: list[Player]) -> None:
        """Once its game has ended. The view comes last, since that wakes the table's thread."""
        view = people[0].view(game)
        self.id, self.people, self.permits = game, by_seat(people, view), 0
        self.view = view

    def advance(self) -> bool:
        """Look at the game and make the next move, if there is one to make."""
        seat = next((seat for seat in self.awaited if seat in self.people), min(self.people))
        self._look(seat)
        is_last = not self._others_are_awaited(seat)
        if seat not in self.awaited or (is_last and not self.permits):
            return False
        self._move(seat)
        self.permits -= is_last
        return True

    def change_a_move(self) -> None:
        """Keeps moves coming for as long as a fault takes, without using the game up."""
        for seat in self.people.keys() - self.awaited:
            self._look(seat)
            if self.view["you"]["move"] and self._others_are_awaited(seat):
                self._move(seat)

    def _others_are_awaited(self, seat: int) -> bool:
        return any(other != seat and other in self.people for other in self.awaited)

    def _look(self, seat: int) -> None:
        self.view = self._insist(seat, f"/games/{self.id}")
        place = Place(self.id, self.view["step"], seat)
        sent = self.ledger.acknowledged.get(place)
        if sent and not self.has_ended and sent != self.view["you"]["move"]:
            self.ledger.forgotten.append(place)

    def _move(self, seat: int) -> None:
        step, move = self.view["step"], self.random.choice(self.view["you"]["options"])
        self.view = self._insist(seat, f"/games/{self.id}/moves/{step}", move)
        self.ledger.acknowledged[Place(self.id, step, seat)] = move

    def _insist(self, seat: int, route: str, move: Move | None = None) -> Any:
        while (view := ask(self.ledger, self.people[seat], route, move)) is None:
            if self.dismissed.wait(RETRY_SECONDS):
                raise Dismissed
        if view["status"] == "finished":
            self.ledger.endings[view["id"]] = view
        return view
