"""What one whole game by mail costs in disk and in mail."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import psycopg

from benchmarks import crowd, site
from benchmarks.findings import Finding
from tests.services.player import Player, start_game, wait_for_step_after
from tests.services.processes import wait_until
from tests.services.site import Stack

COPIES = 500
REPLY_ADDRESS = "play@example.org"


def run(folder: Path, options: argparse.Namespace) -> Iterator[Finding]:
    # The delay spares a mail to a player who is still there. Ours have always gone by then.
    settings = {"TAKE6_MAIL_DELAY_SECONDS": "0", "TAKE6_REPLY_ADDRESS": REPLY_ADDRESS}
    with site.production(folder, **settings) as stack:
        tokens = site.inside(stack.web, "verified_accounts", crowd.SEATS)
        players = [Player(stack.http, "", token) for token in tokens]
        game = start_game(players, rules={"rounds": 1} if options.tiny else {})
        moves = _play_when_told(stack, players, game)
        view, mails = players[0].view(game), len(stack.mail())
        for process in (stack.web, stack.worker, stack.beat):
            process.kill()
        sizes = _bytes_by_table(stack.web.env["DATABASE_URL"], game)
    steps, worst = view["step"], max(player["score"] for player in view["players"])
    yield Finding(f"A game to {worst} heads: {view['round']} rounds, {steps} steps, {moves} moves")
    each = f"{mails / crowd.SEATS / steps:.2f} per player and step, {mails / moves:.2f} per move"
    yield Finding(f"{mails} mails: {each}")
    total = sum(sizes.values())
    yield Finding(f"{total:.0f} bytes with indexes, {total / steps:.0f} per step")
    yield Finding(", ".join(f"{table}: {size:.0f}" for table, size in sizes.items() if size))


def _play_when_told(stack: Stack, players: list[Player], game: str) -> int:
    """Nobody moves before all mail has gone. Each takes the first option. It counts the moves."""
    unsent, moves = "SELECT count(*) FROM outbox_notice WHERE status = 'pending'", 0
    while True:
        wait_until(lambda: not site.ask(stack, unsent), "the mail")
        view = players[0].view(game)
        if view["status"] != "active":
            return moves
        moves += sum(player.move(game, view["step"]) is not None for player in players)
        wait_for_step_after(players[0], game, view["step"])


def _bytes_by_table(url: str, game: str) -> dict[str, float]:
    """From copies, since a single game would fill few of the pages that it touches."""
    crowd.fill(url, {game: COPIES}, in_bulk=False)
    with psycopg.connect(url) as database:
        sizes = database.execute(
            "SELECT name, pg_total_relation_size(name) FROM unnest(%s::text[]) name"
            " WHERE pg_relation_size(name) > 0",
            [list(crowd.GAME_TABLES)],
        )
        return {table: size / COPIES for table, size in sizes}
