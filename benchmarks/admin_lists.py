"""How quickly the admin opens with 100,000 games: python -m benchmarks.admin_lists sqlite|postgres

It fills a scratch database, and times each page in Django, from the request to the last byte.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from typing import Any

import django

from core.ids import ALPHABET
from tests.services.postgres import Postgres
from tests.services.site import clean_environment

GAMES, USERS, SEATS, NOTICES = 100_000, 30_000, 3, 100_000
REPEATS = 5
NOW = datetime.now(UTC)
STATUSES = ["active"] * 20 + ["open", "paused"] + ["cancelled"] * 3 + ["finished"] * 75
rng = random.Random(6)

Columns = dict[str, Any]


def ids(count: int) -> list[str]:
    return ["".join(rng.choices(ALPHABET, k=12)) for _ in range(count)]


def insert(example: Any, rows: Iterable[Columns]) -> None:
    """Copies of `example`, each with some columns replaced. The ORM would take minutes."""
    from django.db import connection

    fields = [f for f in example._meta.concrete_fields if f is not example._meta.auto_field]
    usual = {f.column: f.get_db_prep_save(getattr(example, f.attname), connection) for f in fields}
    values: Any = (list((usual | row).values()) for row in rows)
    table = f"{example._meta.db_table} ({', '.join(map(connection.ops.quote_name, usual))})"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany(
                f"INSERT INTO {table} VALUES ({','.join(['%s'] * len(usual))})", values
            )
            return
        with cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in values:
                copy.write_row(row)


def fill(user_ids: list[str], game_ids: list[str]) -> None:
    from django.db import connection

    from accounts.models import User
    from games.models import Game, Seat
    from outbox.models import Notice

    def minutes(count: int) -> Any:
        return connection.ops.adapt_datetimefield_value(NOW + timedelta(minutes=count))

    def user(n: int, pk: str) -> Columns:
        name = f"player{n}"
        names = {"username": name, "username_key": name, "email": f"{name}@example.org"}
        return names | {"id": pk, "joined_at": minutes(-n)}

    def game(n: int, pk: str) -> Columns:
        status = rng.choice(STATUSES)
        due = minutes(rng.randrange(-5, 3000)) if status in ("active", "open") else None
        times = {"created_at": minutes(n - GAMES), "due_at": due, "deadline": due}
        return times | {"id": pk, "invite_code": pk, "name": f"Table {n}", "status": status}

    insert(User(), (user(n, pk) for n, pk in enumerate(user_ids)))
    example = Game(seat_count=SEATS, rules={}, rules_version=1, step_seconds=60, changed_at=NOW)
    insert(example, (game(n, pk) for n, pk in enumerate(game_ids)))
    seated = ((pk, *each) for pk in game_ids for each in enumerate(rng.sample(user_ids, SEATS), 1))
    insert(Seat(name="player"), ({"game_id": g, "number": n, "user_id": u} for g, n, u in seated))
    sent = (
        {"user_id": rng.choice(user_ids), "topic": rng.choice(game_ids)} for _ in range(NOTICES)
    )
    insert(Notice(kind="your_turn", status="sent", text="x" * 1200), sent)


def measure() -> None:
    from django.core.management import call_command
    from django.db import connection, transaction
    from django.test import Client

    from accounts.models import User

    call_command("migrate", verbosity=0)
    game_ids = ids(GAMES)
    if connection.vendor == "postgresql":  # checking a million foreign keys would take minutes
        connection.cursor().execute("SET session_replication_role = replica")
    with transaction.atomic():
        fill(ids(USERS), game_ids)
    if connection.vendor == "postgresql":  # as autovacuum would have
        connection.cursor().execute("VACUUM ANALYZE")
    browser = Client()
    browser.force_login(User.objects.create_superuser("root", "root@example.org"))
    games = ["", "p=1000", "status=paused", "trouble=overdue", "trouble=failing", "o=5"]
    games += ["q=player12345", "q=player12345@example.org", "q=Table+4242", f"q={game_ids[7]}"]
    games += ["q=player", "q=table"]
    notices = ["", "trouble=errors", "q=player12345@example.org", f"q={game_ids[7]}"]
    paths = ["", *(f"games/game/?{query}" for query in games), f"games/game/{game_ids[7]}/change/"]
    paths += ["accounts/user/", "accounts/user/?q=player12345"]
    for path in [*paths, *(f"outbox/notice/?{query}" for query in notices)]:
        times = [milliseconds(browser, f"/admin/{path}") for _ in range(REPEATS)]
        wall, cpu = map(statistics.median, zip(*times, strict=True))
        print(f"{wall:6.0f} ms, {cpu:4.0f} ms of this process's CPU  /admin/{path}", flush=True)
    connection.close()


def milliseconds(browser: Any, path: str) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    assert browser.get(path).status_code == 200, path
    return (time.perf_counter() - wall) * 1000, (time.process_time() - cpu) * 1000


def main(database: str) -> None:
    with ExitStack() as running:
        settings = clean_environment(
            DJANGO_SETTINGS_MODULE="take6_project.settings",
            TAKE6_DATA_DIR=running.enter_context(tempfile.TemporaryDirectory()),
            TAKE6_ENV_FILE=os.devnull,
            TAKE6_LOG_LEVEL="error",
            SECRET_KEY="only for this benchmark",
        )
        if database == "postgres":
            settings["DATABASE_URL"] = running.enter_context(Postgres()).new_database()
        os.environ.clear()
        os.environ.update(settings)
        django.setup()
        measure()


if __name__ == "__main__":
    if sys.argv[1:] not in (["sqlite"], ["postgres"]):
        sys.exit(__doc__)
    main(sys.argv[1])
