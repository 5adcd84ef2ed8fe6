"""Filling a database with copies of two real games. Playing 100,000 would take hours."""

import psycopg

GAMES_PER_ACCOUNT = 20
FIRST_SEAT_ID = 10**9
# Ids of twelve characters that fall all over an index, as random ones do.
GAME = "left(md5('game' || n), 12)"
ACCOUNT = "left(md5('account' || {}), 12)"


def fill(url: str, count: int, running: str, finished: str) -> None:
    """Four in five are running. Each has its seats, hands, rows, plays, events and sent notices."""
    accounts = count * 4 // GAMES_PER_ACCOUNT
    with psycopg.connect(url, autocommit=True) as database:
        # The copies are consistent, and checking every foreign key would take most of the time.
        database.execute("SET session_replication_role = replica")
        name = ACCOUNT.format("n")
        one = "id = (SELECT min(id) FROM accounts_user)"
        names = dict.fromkeys(("id", "username", "username_key", "email"), name)
        _copy(database, "accounts_user", one, range(accounts), names)
        _copy_game(database, running, range(count * 4 // 5), accounts)
        _copy_game(database, finished, range(count * 4 // 5, count), accounts)
        database.execute("VACUUM ANALYZE")
        database.execute("CHECKPOINT")


def _copy_game(database: psycopg.Connection, game: str, numbers: range, accounts: int) -> None:
    of_game = f"game_id = '{game}'"
    of_seats = f"seat_id IN (SELECT id FROM games_seat WHERE {of_game})"
    seat_id = f"{FIRST_SEAT_ID} + n * 4 + "
    seat = seat_id + "(SELECT number FROM games_seat s WHERE s.id = seat_id)"
    account = ACCOUNT.format(f"(n * 4 + number) % {accounts}")
    sent = {"topic": GAME, "status": "'sent'", "user_id": ACCOUNT.format(f"n % {accounts}")}
    for table, where, changes in (
        ("games_game", f"id = '{game}'", {"id": GAME, "invite_code": GAME}),
        ("games_seat", of_game, {"id": seat_id + "number", "game_id": GAME, "user_id": account}),
        ("games_hand", of_seats, {"seat_id": seat}),
        ("games_play", of_seats, {"seat_id": seat}),
        *((f"games_{part}", of_game, {"game_id": GAME}) for part in ("row", "step", "event")),
        ("outbox_notice", f"topic = '{game}'", sent),
    ):
        _copy(database, table, where, numbers, changes)


def _copy(
    database: psycopg.Connection, table: str, where: str, numbers: range, changes: dict[str, str]
) -> None:
    """Once for each number `n`. An id that is not among the changes is left to the database."""
    described = database.execute(f"SELECT * FROM {table} LIMIT 0").description or ()
    values = {each.name: f'"{each.name}"' for each in described if each.name != "id"} | changes
    columns = ", ".join(f'"{name}"' for name in values)
    database.execute(
        f"INSERT INTO {table} ({columns}) SELECT {', '.join(values.values())}"
        f" FROM {table}, generate_series({numbers.start}, {numbers.stop - 1}) n"
        f" WHERE {where} ORDER BY n"
    )
