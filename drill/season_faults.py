"""A fault between two matchdays. It follows the pattern of `drill.faults`."""

import math

import psycopg

from drill.league import MATCHDAYS
from drill.stage import Stage


def cut_a_matchday(stage: Stage) -> str:
    """The task that closes the first matchday loses its connection, and nothing queues it again."""
    waiting = "FROM pg_locks WHERE relation = 'seasons_season'::regclass AND NOT granted"
    is_dealing = "pid IN (SELECT pid FROM pg_locks WHERE relation = 'games_hand'::regclass)"
    with psycopg.connect(stage.site.web.env["DATABASE_URL"]) as holder:
        # The season's row is written last, once the next tables are dealt.
        holder.execute("LOCK TABLE seasons_season IN SHARE MODE")
        _play_out(stage)
        cut = f"SELECT pg_terminate_backend(pid) {waiting} AND {is_dealing}"
        stage.wait(lambda: stage.site.query(cut), "the next matchday to be half dealt")
    _go_to_the_last_matchday(stage)
    return f"{len(stage.crowd.season_tables)} tables were half dealt, and then dealt again"


def finish_the_season(stage: Stage) -> None:
    league = stage.crowd.league
    if stage.crowd.season_tables[0].id not in league.games_of(MATCHDAYS):
        _play_out(stage)
        _go_to_the_last_matchday(stage)
    _play_out(stage)
    stage.wait(lambda: league.season()["status"] != "running", "the season to end")


def _play_out(stage: Stage) -> None:
    tables = stage.crowd.season_tables
    for table in tables:
        table.permits = math.inf
    stage.wait(lambda: all(table.has_ended for table in tables), "a matchday to end")


def _go_to_the_last_matchday(stage: Stage) -> None:
    league = stage.crowd.league
    stage.wait(lambda: league.games_of(MATCHDAYS), "the next matchday")
    games = league.games_of(MATCHDAYS).items()
    for table, (game, people) in zip(stage.crowd.season_tables, games, strict=False):
        table.go_on_with(game, people)
