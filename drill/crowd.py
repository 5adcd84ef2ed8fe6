"""All the players: signing them up, seating them, and keeping them playing on a few threads."""

import re
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random
from threading import Event

from drill.digest_reader import DigestReader
from drill.league import League
from drill.ledger import Ledger
from drill.site import Site
from drill.table import Dismissed, Table, by_seat
from games.rules.options import PRESETS
from tests.services.player import Player, start_game
from tests.services.processes import wait_until
from tests.services.smtp import read_mail, text_of

THREADS = 4
GAMES_PER_ACCOUNT = 10
MOST_PEOPLE_AT_A_TABLE = 3
PAUSE_SECONDS = 0.05
IDLE_SECONDS = 0.2


class Crowd:
    def __init__(self, site: Site, ledger: Ledger, games: int, random: Random) -> None:
        self._dismissed = Event()
        self._threads: list[Future[None]] = []
        count = max(MOST_PEOPLE_AT_A_TABLE, games // GAMES_PER_ACCOUNT)
        accounts = [site.web.player() for _ in range(count)]
        # Plays the games aside, against bots.
        self.bystander = site.web.player()
        reader = site.web.player()
        for account in [*accounts, self.bystander, reader]:
            _verify(site, account)
        self.reader, self.league = DigestReader(site, ledger, reader), League(accounts)

        def seat(game: str, people: list[Player]) -> Table:
            view, own = people[0].view(game), Random(random.random())
            return Table(game, by_seat(people, view), view, own, ledger, self._dismissed)

        first = wait_until(lambda: self.league.games_of(1), "the first matchday")
        self.season_tables = [seat(game, people) for game, people in first.items()]
        others = [seat(*_start(accounts, random)) for _ in range(games - len(first))]
        # Spread out, so that the season's tables move in different waves.
        self.tables = random.sample([*self.season_tables, *others], games)

    @contextmanager
    def playing(self) -> Iterator[None]:
        with ThreadPoolExecutor(THREADS + 1) as pool:
            shares = filter(None, (self.tables[first::THREADS] for first in range(THREADS)))
            self._threads = [pool.submit(self._play, share) for share in shares]
            self._threads.append(pool.submit(self.reader.read, self._dismissed))
            try:
                yield
            finally:
                self._dismissed.set()

    def raise_if_crashed(self) -> None:
        for thread in self._threads:
            if thread.done():
                thread.result()

    def _play(self, tables: list[Table]) -> None:
        random = tables[0].random
        with suppress(Dismissed):
            while not self._dismissed.is_set():
                busy = [table for table in tables if not table.is_at_rest]
                for table in busy:
                    if not table.advance():
                        self._dismissed.wait(PAUSE_SECONDS)
                if not (table := random.choice(tables)).has_ended and table.is_at_rest:
                    table.change_a_move()
                if not busy:
                    self._dismissed.wait(IDLE_SECONDS)


def _start(accounts: list[Player], random: Random) -> tuple[str, list[Player]]:
    people = random.sample(accounts, random.choice([2, 2, MOST_PEOPLE_AT_A_TABLE]))
    rules = {"preset": random.choice(list(PRESETS)), "rounds": 1}
    return start_game(people, rules=rules, bots=random.choice([[], [], ["normal"]])), people


def _verify(site: Site, account: Player) -> None:
    """Game mail goes only to verified addresses."""

    def keys() -> list[str]:
        text = "".join(map(text_of, read_mail(site.mail_files(), account.email)))
        return re.findall(r"/verify-email/(\S+)", text)

    key = wait_until(keys, "a verification mail")[0]
    account.call("POST", "/email-verifications", {"key": key})
