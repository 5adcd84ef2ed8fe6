"""Four friends who use every feature of one embedded server, for `benchmarks.memory`."""

import asyncio
import email
import email.policy
import re
from collections import Counter
from contextlib import ExitStack
from email.message import EmailMessage
from email.utils import make_msgid
from typing import Any, Self

import httpx

from benchmarks import players, site
from tests.services.player import Player, play, start_game
from tests.services.processes import wait_until
from tests.services.push_service import PushService
from tests.services.site import Server

INBOUND_LOGIN = ("provider", "only-for-benchmarks")
SETTINGS = {
    "TAKE6_REPLY_ADDRESS": "play@example.org",
    "ANYMAIL_WEBHOOK_SECRET": ":".join(INBOUND_LOGIN),
    "TAKE6_WEBHOOK_NETWORKS": "127.0.0.1/32",
    # An evening takes seconds, so its mail and its digest cannot wait for long.
    "TAKE6_MAIL_DELAY_SECONDS": "0",
    "TAKE6_SWEEP_SECONDS": "1",
}
PAGES = (
    *("/", "/lobby", "/how-to-play", "/games/new", "/quick-match"),
    *("/leaderboard", "/players", "/clubs", "/settings"),
)
ONE_ROUND = {"rounds": 1}


class Circle(ExitStack):
    """New accounts. Ana has a webhook, Ben Web Push and Spanish, Cat replies, Dan a digest."""

    def __init__(self, server: Server, listener: PushService, done: Counter[str]) -> None:
        super().__init__()
        self.server, self.listener, self.done = server, listener, done

    def __enter__(self) -> Self:
        self.friends, self.browsers = [], []
        api = self._client()
        for name, token, cookie in site.inside(self.server, "signed_in", 4):
            self.friends.append(Player(api, name, token))
            self.browsers.append(self._client(cookies=dict([cookie.split("=")])))
        self.ana, self.ben, self.cat, self.dan = self.friends
        self.ana.call("POST", "/me/webhooks", {"url": f"{self.listener.url}/hook"})
        self.ben.call("PATCH", "/me", {"language": "es"})
        self.dan.call("PATCH", "/me", {"digest_at": "08:00"})
        self._turn_on_web_push(self.browsers[1])
        self.club = self._found_a_club()
        self._wait_for_a_digest()
        return self

    def spend_an_evening(self) -> None:
        self._play_a_rated_game()
        self._play_a_season()
        self._play_a_quick_match()
        self._play_as_a_guest()
        self._browse(*PAGES)
        for route in ("/leaderboard", "/me/opponents", "/me/summary", "/games", "/lobby"):
            self.ana.call("GET", route)
        self._count_what_came()

    def _client(self, **options: Any) -> httpx.Client:
        client = httpx.Client(base_url=self.server.url, timeout=60, trust_env=False, **options)
        return self.enter_context(client)

    def _turn_on_web_push(self, browser: httpx.Client) -> None:
        state = browser.get("/web-push").json()
        fields = self.listener.subscribe(state["server_key"]).fields  # type: ignore[no-untyped-call]
        headers = {"X-CSRFToken": state["csrf_token"]}
        browser.post("/web-push", data=fields, headers=headers).raise_for_status()

    def _found_a_club(self) -> str:
        club = self.ana.call("POST", "/clubs", {"name": "Thursdays"})
        path = f"/clubs/{club['id']}"
        self.ana.call("POST", f"{path}/webhooks", {"url": f"{self.listener.url}/hook"})
        for friend in self.friends[1:]:
            friend.call("POST", f"{path}/members", {"invite_code": club["invite_code"]})
        return path

    def _wait_for_a_digest(self) -> None:
        game = start_game([self.dan], bots=["normal"])
        site.inside(self.server, "bring_digests_forward", 1)
        wait_until(lambda: self.server.mail(self.dan.email), "the digest")
        self.done["digests"] += 1
        self.dan.call("POST", f"/games/{game}/resignation")

    def _play_a_rated_game(self) -> None:
        game = start_game(self.friends, rated=True)
        for friend in self.friends:
            friend.call("POST", f"/games/{game}/messages", {"text": "Good luck, ¡y suerte!"})
        self._move_by_mail(game)
        self._browse(f"/games/{game}", f"/games/{game}/talk")
        play(self.friends, game)
        self.done["games"] += 1
        someone = self.dan.call("GET", "/me")["id"]
        self._browse(f"/games/{game}", f"/games/{game}/replay", f"/players/{someone}")

    def _move_by_mail(self, game: str) -> None:
        def reply_address() -> str:
            for path in self.server.folder.glob("data/mail/*.eml"):
                mail = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
                text = mail.get_body(["plain"])
                if self.cat.email in mail["To"] and text and game in text.get_content():
                    return str(mail["Reply-To"])
            return ""

        address = wait_until(reply_address, "a turn mail")
        card = self.cat.view(game)["you"]["hand"][0]
        reply = EmailMessage()
        reply["From"], reply["To"] = self.cat.email, address
        reply["Subject"], reply["Message-ID"] = "Re: my turn", make_msgid(domain="example.org")
        reply.set_content(f"I play {card}\nsay Here goes")
        call = {"RawEmail": reply.as_string()}
        self.server.http.post("/anymail/postmark/inbound/", json=call, auth=INBOUND_LOGIN)
        if not self.cat.view(game)["you"]["move"]:
            raise RuntimeError("The reply made no move.")
        self.done["replies"] += 1

    def _play_a_season(self) -> None:
        setup = {"matchdays": 1, "rules": ONE_ROUND, "ask_rows": False}
        season = f"{self.club}/seasons/{self.ana.call('POST', f'{self.club}/seasons', setup)['id']}"
        (view,) = wait_until(lambda: self.ana.call("GET", "/games?awaiting=me")["results"])
        play(self.friends, view["id"])
        wait_until(lambda: self.ana.call("GET", season)["status"] == "finished", "the season's end")
        self._browse(self.club, season)
        self.done.update(["games", "seasons"])

    def _play_a_quick_match(self) -> None:
        """Its games are long, so she leaves it to the bots after some steps."""
        game = self.ana.call("POST", "/quick-matches", {"start_within_seconds": 0})["id"]
        play([self.ana], game, until=lambda view: view["step"] > 3)
        self.ana.call("POST", f"/games/{game}/resignation")
        self.done.update(["games", "quick matches"])

    def _play_as_a_guest(self) -> None:
        """Against bots of all three levels, with a stream."""

        async def against_bots(token: str) -> None:
            async with players.online(self.server.port, [token]) as (guest,):
                (view,) = await players.start_game([guest], ["random", "normal", "hard"])
                # Several bots move in one change, so no version can be skipped.
                await guest.play(view, eager=True)

        signed_up = self.server.http.post("/api/v1/guests", json={}).raise_for_status()
        asyncio.run(against_bots(signed_up.json()["token"]))
        self.done.update(["games", "guests"])

    def _browse(self, *paths: str) -> None:
        for path in paths:
            for browser, language in zip(self.browsers, ["en", "es"], strict=False):
                page = browser.get(path).raise_for_status()
                if not re.search(f'<html[^>]* lang="{language}"', page.text):
                    raise RuntimeError(f"{path} is not in the reader's language.")
                self.done["pages"] += 1

    def _count_what_came(self) -> None:
        while self.listener.requests:
            is_hook = self.listener.requests.pop().path == "/hook"
            self.done["webhook calls" if is_hook else "Web Pushes"] += 1
        for path in self.server.folder.glob("data/mail/*.eml"):
            path.unlink()
            self.done["mails"] += 1
