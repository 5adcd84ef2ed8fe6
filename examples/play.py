"""Play a short game against a bot, at one request per turn, as docs/clients.md describes.

    python examples/play.py http://127.0.0.1:8000 NAME ADDRESS

It asks for a password, and makes the account if there is none. It needs only Python.
"""

import argparse
import getpass
import json
import random
import sys
import time
import uuid
from collections.abc import Iterator
from http.client import HTTPException
from itertools import count
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]

# Longer than two of the stream's keep-alives.
TIMEOUT_SECONDS = 40
NETWORK_ERRORS = (OSError, HTTPException)


class Refusal(Exception):
    def __init__(self, problem: Json) -> None:
        super().__init__(problem["detail"])
        self.code = problem["code"]


class Api:
    def __init__(self, site: str) -> None:
        self.base = f"{site.rstrip('/')}/api/v1"
        self.headers = {"Content-Type": "application/json", "Prefer": "return=minimal"}

    def call(self, method: str, route: str, body: Json | None = None) -> Json:
        """Sends the same request, with the same key, until the server accepts or refuses it."""
        key = {"Idempotency-Key": str(uuid.uuid4())} if method == "POST" else {}
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.base + route, data, self.headers | key, method=method)
        pauses = backoff()
        while True:
            try:
                with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
                    return dict(json.loads(response.read() or "{}"))
            except NETWORK_ERRORS as error:
                wait_after(error, next(pauses))

    def changes(self, *events: str, views: bool = False) -> Iterator[Json | None]:
        """The data of these events of the stream, and None when anything may have changed."""
        wanted = [f"event: {name}".encode() for name in events]
        url = f"{self.base}/stream?views={json.dumps(views)}"
        request, pauses = Request(url, headers=self.headers), backoff()
        while True:
            try:
                with urlopen(request, timeout=TIMEOUT_SECONDS) as stream:
                    pauses, event = backoff(), b""
                    yield None
                    for line in stream:
                        if line.startswith(b"data:") and event in wanted:
                            yield json.loads(line.removeprefix(b"data:"))
                        event = line.strip()
                time.sleep(next(pauses))
            except NETWORK_ERRORS as error:
                wait_after(error, next(pauses))


def backoff() -> Iterator[float]:
    return (min(2**attempt, 60) * random.uniform(0.5, 1) for attempt in count())


def wait_after(error: Exception, seconds: float) -> None:
    """Raises if trying again would not help."""
    if isinstance(error, HTTPError):
        if error.code < 500 and error.code != 429:
            raise Refusal(json.load(error))
        seconds = max(seconds, int(error.headers.get("Retry-After", 0)))
    print(f"{error}; trying again in {seconds:.0f} s", file=sys.stderr)
    time.sleep(seconds)


def sign_in(api: Api, name: str, address: str, password: str) -> None:
    both = {"password": password, "device": "examples/play.py"}
    try:
        answer = api.call("POST", "/accounts", {"username": name, "email": address, **both})
    except Refusal as refusal:
        if refusal.code != "username_taken":
            raise
        answer = api.call("POST", "/tokens", {"login": name, **both})
    api.headers["Authorization"] = f"Bearer {answer['token']}"


def play(api: Api) -> Json:
    view = api.call("POST", "/games", {"seats": 2, "bots": ["normal"], "rules": {"rounds": 1}})
    changes = api.changes("game", views=True)
    while view["status"] not in ("finished", "cancelled"):
        if view["players"][view["you"]["seat"] - 1]["awaited"]:
            view = move(api, view)
            continue
        event = next(changes)
        if event is None:
            view = api.call("GET", f"/games/{view['id']}")
        elif event["id"] == view["id"] and event["version"] > view["version"]:
            view = event["view"] or view
    return view


def move(api: Api, view: Json) -> Json:
    choice = random.choice(view["you"]["options"])
    print(f"Step {view['step']}: rows {[row['cards'] for row in view['rows']]}, I pick {choice}")
    try:
        api.call("PUT", f"/games/{view['id']}/moves/{view['step']}", choice)
    except Refusal as refusal:
        if refusal.code not in ("step_closed", "step_not_open", "not_awaited"):
            raise
        return api.call("GET", f"/games/{view['id']}")
    view["players"][view["you"]["seat"] - 1]["awaited"] = False
    return view


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a short game of Take 6 against a bot.")
    for name in ("site", "name", "address"):
        parser.add_argument(name)
    given = parser.parse_args()
    api = Api(given.site)
    password = getpass.getpass() if sys.stdin.isatty() else input()
    try:
        sign_in(api, given.name, given.address, password)
        view = play(api)
        api.call("DELETE", "/tokens/current")
    except Refusal as refusal:
        sys.exit(str(refusal))
    for player in view["players"]:
        won = ", and wins" if player["seat"] in view["winners"] else ""
        print(f"{player['name']} took {player['score']} heads{won}")


if __name__ == "__main__":
    main()
