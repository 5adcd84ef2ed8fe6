"""A player who reads one mail a day and answers it. The drill makes a day of each fault."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from pathlib import Path
from random import Random
from threading import Event

import httpx

from drill.checks import notice_of
from drill.ledger import Ledger, Place
from drill.site import ASIDE, INBOUND_HOOK, INBOUND_SECRET, Site
from drill.table import RETRY_SECONDS, Dismissed
from tests.services.player import Player, start_game
from tests.services.smtp import read_mail, reply_to, text_of

GAMES = 2
# More turns than there are faults.
RULES = {"preset": "classic", "rounds": 2}
LOOK_SECONDS = 0.2
GAME_IN_DIGEST = re.compile(r"^== (\w+) .*?^Your hand:\s+(\d+).*?/games/(\w+)", re.M | re.S)


class DigestReader:
    def __init__(self, site: Site, ledger: Ledger, player: Player) -> None:
        self.site, self.ledger, self.player = site, ledger, player
        self.id = player.call("GET", "/me")["id"]
        # At a time of day that the drill does not reach by itself.
        far_off = datetime.now(UTC) + timedelta(hours=12)
        player.call("PATCH", "/me", {"digest_at": f"{far_off:%H:%M}", "receipts": False})
        options = {"name": ASIDE, "bots": ["random"], "rules": RULES, "ask_rows": False}
        self.games = [start_game([player], **options) for _ in range(GAMES)]
        self._places: dict[str, Place] = {}
        self._answered: set[str] = set()

    def is_ready(self) -> bool:
        """Each digest has been answered, and each game waits for the reader again."""
        return len(self._answered) >= self.ledger.digest_days and len(self._awaited()) == GAMES

    def begin_a_day(self, random: Random) -> None:
        """Its digest falls due within a second. No day begins while the last is unanswered."""
        if self.is_ready():
            self._places = self._awaited()
            self.ledger.digest_days += 1
            self.site.set_digest_time(self.id, timedelta(seconds=random.random()))

    def resign(self) -> None:
        for game in self.games:
            self.player.call("POST", f"/games/{game}/resignation")

    def read(self, dismissed: Event) -> None:
        seen: set[Path] = set()
        while not dismissed.wait(LOOK_SECONDS):
            new = set(self.site.mail_files()) - seen
            seen |= new
            mine = [path for path in new if self.player.email.encode() in path.read_bytes()]
            for mail in filter(is_digest, read_mail(mine)):
                if notice_of(mail) not in self._answered:
                    self._answer(mail, dismissed)
                    self._answered.add(notice_of(mail))

    def _answer(self, mail: EmailMessage, dismissed: Event) -> None:
        """With the first card of each hand. A provider posts a reply until it is taken."""
        picks = GAME_IN_DIGEST.findall(text_of(mail))
        reply = reply_to(mail, "\n".join(f"{letter} {card}" for letter, card, _ in picks))
        while not self._post(reply.as_string()):
            if dismissed.wait(RETRY_SECONDS):
                raise Dismissed
        for _, card, game in picks:
            self.ledger.acknowledged[self._places[game]] = {"card": int(card)}

    def _post(self, raw: str) -> bool:
        try:
            answer = self.site.web.http.post(
                INBOUND_HOOK, json={"RawEmail": raw}, auth=INBOUND_SECRET
            )
        except httpx.TransportError:
            return False
        if answer.status_code == httpx.codes.SERVICE_UNAVAILABLE:
            return False
        return answer.raise_for_status().is_success

    def _awaited(self) -> dict[str, Place]:
        seats = "games_seat s JOIN games_game g ON g.id = s.game_id"
        mine = f"s.user_id = '{self.id}' AND s.awaited"
        rows = self.site.query(f"SELECT g.id, g.step, s.number FROM {seats} WHERE {mine}")
        return {row[0]: Place(*row) for row in rows}


def is_digest(mail: EmailMessage) -> bool:
    return bool(re.search(r"^\d+ games? waits? for you", text_of(mail), re.M))


def wrong_digests(site: Site, ledger: Ledger, reader: str) -> Iterator[str]:
    """Like any mail, a digest goes again if its sender dies. Such a copy is not counted."""
    ((address,),) = site.query(f"SELECT email FROM accounts_user WHERE id = '{reader}'")
    mails = read_mail(site.mail_files(), address)
    digests = {notice_of(mail) for mail in mails if is_digest(mail)}
    if len(digests) != ledger.digest_days or not digests:
        yield f"{len(digests)} digests came in {ledger.digest_days} days"
    mine, sent = f"user_id = '{reader}'", "status = 'sent'"
    if site.query(f"SELECT 1 FROM outbox_notice WHERE {mine} AND kind = 'your_turn' AND {sent}"):
        yield "A turn was mailed by itself"
    plays = "games_play p JOIN games_seat s ON s.id = p.seat_id"
    ((moves,),) = site.query(f"SELECT count(*) FROM {plays} WHERE {mine} AND source = 'player'")
    if moves != GAMES * ledger.digest_days:
        yield f"The replies made {moves} moves in {ledger.digest_days} days"
