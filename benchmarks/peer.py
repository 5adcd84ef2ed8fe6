"""Another server's benchmark, run against the same PostgreSQL while our own server rests."""

import os
import re
import shlex
import subprocess
from typing import NamedTuple

from benchmarks import site
from tests.services.processes import wait_until
from tests.services.site import Stack

# A run of the peer sometimes hangs until its own time limit.
ATTEMPTS = 2
REPORT = re.compile(r"([\d.]+)/s\b.*to commit.*?p99 ([\d.]+)")
UNSENT = "SELECT count(*) FROM outbox_notice WHERE status = 'pending' AND kind = 'game_over'"


class Report(NamedTuple):
    per_second: float
    p99_ms: float


def measure(command: str, stack: Stack, games: int, deals: int, think_ms: int = 0) -> Report:
    """`COMMAND GAMES DEALS THINK_MS` gets an empty database in PEER_DATABASE_URL."""
    wait_until(lambda: not site.ask(stack, UNSENT), "our mail to be sent", 120)
    # Notices that fall due meanwhile are left to our own next run.
    stack.beat.freeze()
    try:
        for _ in range(ATTEMPTS):
            done = subprocess.run(
                [*shlex.split(command), str(games), str(deals), str(think_ms)],
                env=os.environ | {"PEER_DATABASE_URL": stack.postgres.new_database()},
                capture_output=True,
                text=True,
            )
            if done.returncode == 0 and (found := REPORT.search(done.stdout)):
                return Report(float(found[1]), float(found[2]))
    finally:
        stack.beat.thaw()
    raise RuntimeError(f"The peer gave no rate: {done.stdout}{done.stderr}")
