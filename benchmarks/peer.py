"""Another server's benchmark, run against the same PostgreSQL."""

import os
import re
import shlex
import subprocess

from tests.services.postgres import Postgres


def moves_per_second(command: str, postgres: Postgres, games: int, deals: int) -> float:
    """`COMMAND GAMES DEALS` gets an empty database in PEER_DATABASE_URL, and prints `N/s`."""
    done = subprocess.run(
        [*shlex.split(command), str(games), str(deals)],
        env=os.environ | {"PEER_DATABASE_URL": postgres.new_database()},
        capture_output=True,
        text=True,
    )
    rate = re.search(r"([\d.]+)/s\b", done.stdout)
    if done.returncode or rate is None:
        raise RuntimeError(f"The peer gave no rate: {done.stdout}{done.stderr}")
    return float(rate[1])
