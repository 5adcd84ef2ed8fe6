"""Filling a database with copies of a few real games. Playing a million would take days."""

from collections.abc import Mapping

import psycopg

SEATS = 4
GAMES_PER_ACCOUNT = 20
LEADERS = 50
# They also share a seat in one of this many finished games, so their records grow with the server.
LEADERS_PLAY_ONE_IN = 4
FIRST_ID = 10**9
GAME_TABLES = (
    *(f"games_{part}" for part in ("game", "seat", "hand", "play", "row", "step", "event")),
    *("games_syncmark", "ratings_result", "ratings_stake", "talk_message", "outbox_notice"),
)
ACCOUNT_TABLES = ("accounts_user", "ratings_rating")
TALLYING = """
    INSERT INTO profiles_tally
        (user_id, games, wins, games_with_people, wins_with_people, resignations)
    SELECT user_id, count(*), sum((rank = 1)::int), count(*), sum((rank = 1)::int), 0
    FROM games_seat WHERE rank IS NOT NULL GROUP BY user_id
"""

Columns = dict[str, str]


def fill(url: str, copies: Mapping[str, int], in_bulk: bool = True) -> None:
    """Puts that many copies of each game, with all its rows, in the place of what was there.

    Accounts and their ratings grow with the games. In bulk, the indexes are built at the end,
    which is far quicker and leaves them a little smaller.
    """
    tables = (*ACCOUNT_TABLES, *GAME_TABLES)
    accounts = max(sum(copies.values()) // GAMES_PER_ACCOUNT, 1) * SEATS
    with psycopg.connect(url) as database:
        # The copies are consistent, and checking every foreign key would take most of the time.
        database.execute("SET session_replication_role = replica")
        for table in tables:
            database.execute(f"CREATE TEMP TABLE real_{table} AS TABLE {table}")
        # What is written to a table in the transaction that emptied it can bypass the log.
        database.execute("TRUNCATE accounts_user, games_game CASCADE")
        if in_bulk:
            switch_off = "UPDATE pg_index SET indisready = false, indisvalid = false"
            database.execute(f"{switch_off} WHERE indrelid = ANY(%s::regclass[])", [list(tables)])
        _copy_accounts(database, accounts)
        start = 0
        for game, count in copies.items():
            _copy_game(database, game, range(start, start + count), accounts)
            start += count
        for table in tables if in_bulk else ():
            database.execute(f"REINDEX TABLE {table}")
        database.execute(TALLYING)
        database.commit()
        database.autocommit = True
        database.execute("VACUUM ANALYZE")  # as autovacuum would have


def _id(kind: str, number: str) -> str:
    """Twelve characters that fall all over an index, as random ones do."""
    return f"left(md5('{kind}' || ({number})), 12)"


def _copy_accounts(database: psycopg.Connection, count: int) -> None:
    """Their ratings fall with their numbers, so the first are the leaders."""
    name = _id("account", "n")
    user = dict.fromkeys(("id", "username", "username_key"), name)
    rating = {"id": f"{FIRST_ID} + n", "user_id": name, "mu": f"40 - 30.0 * n / {count}"}
    for table, changes in (
        ("accounts_user", user | {"email": f"{name} || '@example.org'"}),
        ("ratings_rating", rating | {"games": "20", "is_provisional": "false"}),
    ):
        _copy(database, table, f"(TABLE real_{table} LIMIT 1) its", range(count), changes)


def _copy_game(database: psycopg.Connection, game: str, numbers: range, accounts: int) -> None:
    """Rows that belong to a player go to whoever has that seat in the copy."""
    player = f"(n * {SEATS} + its_number - 1) % {accounts}"
    is_led = f"has_ended AND its_number = 1 AND n % {LEADERS_PLAY_ONE_IN} = 0"
    is_led += f" AND {player} >= {LEADERS}"  # or one might sit there twice
    player = f"CASE WHEN {is_led} THEN n / {LEADERS_PLAY_ONE_IN} % {LEADERS} ELSE {player} END"
    account, seat = _id("account", player), f"{FIRST_ID} + n * {SEATS} + its_number"
    of_game, of_player = {"game_id": "copy"}, {"game_id": "copy", "user_id": account}
    result = f"{FIRST_ID} + n"
    stake = {"rating_id": f"{FIRST_ID} + {player}", "result_id": f"result_id * 0 + {result}"}
    notice = {"topic": "copy", "user_id": account, "key": f"replace(key, '{game}', copy)"}
    notice["status"] = "replace(status, 'pending', 'sent')"
    seats = (
        "SELECT id AS its_seat, user_id AS its_user, game_id AS its_game, number AS its_number,"
        f" rank IS NOT NULL AS has_ended FROM real_games_seat WHERE game_id = '{game}'"
    )
    once, by_seat = "game_id = its_game AND its_number = 1", "seat_id = its_seat"
    for table, link, changes in (
        ("games_game", "id = its_game AND its_number = 1", {"id": "copy", "invite_code": "copy"}),
        ("games_seat", "id = its_seat", of_player | {"id": seat}),
        ("games_hand", by_seat, {"seat_id": seat}),
        ("games_play", by_seat, {"seat_id": seat}),
        *((f"games_{part}", once, of_game) for part in ("row", "step", "event")),
        ("games_syncmark", "game_id = its_game AND user_id = its_user", of_player),
        ("ratings_result", once, of_game | {"id": result}),
        ("ratings_stake", "game_id = its_game AND seat = its_number", of_game | stake),
        (
            "talk_message",
            "game_id = its_game AND author_id = its_user",
            of_game | {"id": "left(md5(copy || id), 12)", "author_id": account},
        ),
        ("outbox_notice", "topic = its_game AND user_id = its_user", notice),
    ):
        database.execute(
            f"CREATE TEMP TABLE originals AS SELECT * FROM real_{table} JOIN ({seats}) s ON {link}"
        )
        _copy(database, table, "originals", numbers, changes)
        database.execute("DROP TABLE originals")


def _copy(
    database: psycopg.Connection, table: str, originals: str, numbers: range, changes: Columns
) -> None:
    """Once for each number `n`. An id that is not among the changes is left to the database."""
    described = database.execute(f"SELECT * FROM {table} LIMIT 0").description or ()
    values = {each.name: f'"{each.name}"' for each in described if each.name != "id"} | changes
    columns = ", ".join(f'"{name}"' for name in values)
    series = f"generate_series({numbers.start}, {numbers.stop - 1}) n"
    # OFFSET 0 keeps the loops in this order, so that a game's rows lie together without a sort.
    database.execute(
        f"INSERT INTO {table} ({columns}) SELECT rows.*"
        f" FROM (SELECT n, {_id('game', 'n')} AS copy FROM {series} OFFSET 0) numbered,"
        f" LATERAL (SELECT {', '.join(values.values())} FROM {originals} OFFSET 0) rows"
    )
