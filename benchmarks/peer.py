"""Another server's benchmark, run against the same PostgreSQL."""

import os
import re
import shlex
import subprocess

from tests.services.postgres import Postgres

# A run of the peer sometimes hangs until its own time limit.
ATTEMPTS = 2


def moves_per_second(command: str, postgres: Postgres, games: int, deals: int) -> float:
    """`COMMAND GAMES DEALS` gets an empty database in PEER_DATABASE_URL, and prints `N/s`."""
    for _ in range(ATTEMPTS):
        done = subprocess.run(
            [*shlex.split(command), str(games), str(deals)],
            env=os.environ | {"PEER_DATABASE_URL": postgres.new_database()},
            capture_output=True,
            text=True,
        )
        if done.returncode == 0 and (rate := re.search(r"([\d.]+)/s\b", done.stdout)):
            return float(rate[1])
    raise RuntimeError(f"The peer gave no rate: {done.stdout}{done.stderr}")
