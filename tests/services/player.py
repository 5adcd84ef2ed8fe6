"""A player who knows nothing but the REST API."""

import uuid
from collections.abc import Callable, Sequence
from typing import Any, Self

import httpx

from tests.services.processes import wait_until

PASSWORD = "six bulls in a row"


class Player:
    def __init__(self, http: httpx.Client, name: str, token: str) -> None:
        self.http, self.name, self.token = http, name, token
        self.email = f"{name}@example.org"

    @classmethod
    def sign_up(cls, http: httpx.Client, name: str | None = None, **profile: str) -> Self:
        name = name or f"p{uuid.uuid4().hex[:10]}"
        body = {"username": name, "email": f"{name}@example.org", "password": PASSWORD, **profile}
        response = http.post("/api/v1/accounts", json=body)
        assert response.status_code == 201, response.text
        return cls(http, name, response.json()["token"])

    def request(
        self, method: str, route: str, body: Any = None, headers: dict[str, str] | None = None
    ) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        return self.http.request(method, f"/api/v1{route}", json=body, headers=headers)

    def call(self, method: str, route: str, body: Any = None) -> Any:
        """The JSON of an answer that has to be a success."""
        response = self.request(method, route, body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def view(self, game: str) -> Any:
        return self.call("GET", f"/games/{game}")

    def move(self, game: str, step: int | None = None) -> Any:
        """Play the first option if the game is waiting for this player, and return that move."""
        view = self.view(game)
        is_awaited = view["players"][view["you"]["seat"] - 1]["awaited"]
        if not is_awaited or not view["you"]["options"] or step not in (None, view["step"]):
            return None
        self.call("PUT", f"/games/{game}/moves/{view['step']}", view["you"]["options"][0])
        return view["you"]["options"][0]


def start_game(players: Sequence[Player], **options: Any) -> str:
    """The id of a running game, of one round unless the options say otherwise."""
    host, *guests = players
    seats = len(players) + len(options.get("bots", []))
    view = host.call("POST", "/games", {"seats": seats, "rules": {"rounds": 1}, **options})
    for guest in guests:
        guest.call("POST", f"/games/{view['id']}/seats", {"invite_code": view["invite_code"]})
    return str(view["id"])


def play(
    players: Sequence[Player],
    game: str,
    until: Callable[[Any], bool] = lambda view: view["status"] == "finished",
) -> Any:
    """Play on until the first player's view meets the condition, and return that view."""
    while not until(view := players[0].view(game)):
        assert view["status"] == "active", view
        for player in players:
            player.move(game, view["step"])
        wait_for_step_after(players[0], game, view["step"])
    return view


def wait_for_step_after(player: Player, game: str, step: int) -> None:
    def has_moved_on() -> Any:
        view = player.view(game)
        return view["status"] != "active" or view["step"] != step

    wait_until(has_moved_on, f"step {step} to be resolved")
