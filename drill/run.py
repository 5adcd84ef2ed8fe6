"""The course of a drill: start the games, strike each fault, let the games end, and judge."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from drill import answers, broker_faults, checks, clock_faults, faults, load_faults, season_faults
from drill.crowd import Crowd
from drill.digest_reader import wrong_digests
from drill.league import wrong_season
from drill.ledger import Ledger
from drill.site import Site
from drill.stage import GaveUp, Stage

Fault = Callable[[Stage], str]

FEWEST_GAMES = 3
EMBEDDED: list[Fault] = [faults.kill_web, load_faults.fill_disk, faults.kill_web]
LANDED = "Every fault struck with all games in play, and the games went on"
NOTICES = "Every notice still due was received"
SEASON = "The season has finished, with the right standings"
DIGESTS = "One digest came each day, and the reply to it was played"


@dataclass(frozen=True)
class Plan:
    games: int = 200
    seed: int = 1
    move_seconds: float = 2
    # Without it, a drill sits out the outbox's real leases and rests, which take minutes.
    skip_waits: bool = False


@dataclass
class Outcome:
    games: list[str]
    ledger: Ledger
    digest_reader: str
    members: list[str]
    # As the API last showed it.
    season: Any
    # What went wrong on the way, by promise.
    findings: dict[str, list[str]] = field(default_factory=lambda: {LANDED: [], NOTICES: []})


def run(site: Site, plan: Plan, say: Callable[[str], object] = print) -> Outcome:
    random, ledger = Random(plan.seed), Ledger()
    order = _order(random) if site.stack else EMBEDDED
    crowd = Crowd(site, ledger, plan.games, random)
    stage = Stage(site, ledger, crowd, len(order), random)
    games, members = [t.id for t in crowd.tables], [m.name for m in crowd.league.members.values()]
    outcome = Outcome(games, ledger, crowd.reader.id, members, crowd.league.season())
    with crowd.playing():
        try:
            stage.settle()
            stage.wait(crowd.reader.is_ready, "the digest reader's games")
            for fault in order:
                say(_strike(stage, fault, plan))
            # A reply that came later would put a new notice into the emptied outbox.
            stage.wait(crowd.reader.is_ready, "the last digest to be answered")
            # Every game now waits for one person, whose notice cannot become obsolete.
            _wait_for_outbox(stage)
            outcome.findings[NOTICES] += checks.missing_notices(site)
            for table in crowd.tables:
                table.permits = math.inf
            crowd.reader.resign()
            season_faults.finish_the_season(stage)
            outcome.season = crowd.league.season()
            stage.settle()
            _wait_for_outbox(stage)
        except GaveUp as error:
            outcome.findings[LANDED].append(str(error))
    return outcome


def judge(site: Site, plan: Plan, outcome: Outcome) -> dict[str, list[str]]:
    """Each promise, with what breaks it."""
    ledger = outcome.ledger
    found = {
        LANDED: iter(()),
        "Every acknowledged move is in the record": checks.lost_moves(site, ledger),
        "Every step was resolved once": checks.steps_not_resolved_once(site),
        "Every game has ended": checks.unfinished_games(site, outcome.games),
        "take6 audit passes": checks.failed_audit(site),
        NOTICES: checks.missing_notices(site),
        "No answer was an error other than 503": answers.unexpected_answers(ledger),
        "Deadlines fired once, and no outage cost a turn": checks.unfair_timeouts(site, ledger),
        SEASON: wrong_season(outcome.season, ledger.endings, outcome.members),
        DIGESTS: wrong_digests(site, ledger, outcome.digest_reader),
    }
    if site.stack:
        quick = f"With Redis down, moves answered within {plan.move_seconds:g} s"
        found[quick] = answers.slow_moves_without_redis(ledger, plan.move_seconds)
        refused = "With PostgreSQL down, the answer was 503 with Retry-After"
        found[refused] = answers.wrong_answers_without_postgres(ledger)
        found["The slow SMTP server got no mail twice"] = checks.repeated_slow_mail(site, ledger)
    else:
        refused = "With the disk full, a move's answer was 503 with Retry-After"
        found[refused] = answers.wrong_answers_without_room(ledger)
    return {name: [*outcome.findings.get(name, []), *later] for name, later in found.items()}


def _order(random: Random) -> list[Fault]:
    """Shuffled, but with the faults of the broker apart: each needs it back in use."""
    of_broker: list[Fault] = [broker_faults.stop_redis, broker_faults.freeze_redis]
    of_broker += [broker_faults.flush_redis, broker_faults.deliver_twice]
    order: list[Fault] = [faults.kill_web, faults.kill_worker, faults.kill_beat]
    order += [faults.restart_postgres, faults.crash_postgres, faults.stop_smtp]
    order += [clock_faults.pass_a_deadline, clock_faults.stop_web_alone]
    order += [load_faults.storm_of_bots, load_faults.slow_smtp_server]
    random.shuffle(of_broker)
    random.shuffle(order)
    for number, fault in enumerate(of_broker):
        order.insert(3 * number, fault)
    # Each matchday gets half of the faults.
    order.insert(len(order) // 2, season_faults.cut_a_matchday)
    return order


def _strike(stage: Stage, fault: Fault, plan: Plan) -> str:
    last_sweep = stage.site.last_sweep
    name, began = fault.__name__.replace("_", " "), time.monotonic()
    try:
        stage.crowd.reader.begin_a_day(stage.random)
        proof = fault(stage)
        before = last_sweep()
        stage.settle()
        stage.wait(lambda: last_sweep() != before, "the sweep to run again")
    except GaveUp as error:
        raise GaveUp(f"{name}: {error}") from None
    if any(table.has_ended for table in stage.crowd.tables):
        raise GaveUp(f"{name}: a game had already ended")
    if plan.skip_waits:
        stage.site.skip_outbox_waits()
    return f"{name:<17}{time.monotonic() - began:6.1f} s  {proof}"


def _wait_for_outbox(stage: Stage) -> None:
    pending = "SELECT 1 FROM outbox_notice WHERE status = 'pending' LIMIT 1"
    stage.wait(lambda: not stage.site.query(pending), "the outbox to empty")
