"""Faults of the processes, the database and the mail server.

Each strikes while moves are on their way, waits for proof that it was felt, and mends what it
broke. It returns that proof in words.
"""

import signal
import time

import psycopg

from drill.ledger import NO_ANSWER
from drill.stage import Stage
from drill.table import ask

POSTGRES_STOPPED, POSTGRES_CRASHED = "PostgreSQL stopped", "PostgreSQL crashed"


def kill_web(stage: Stage) -> str:
    def unanswered() -> int:
        return sum(answer.status == NO_ANSWER for answer in stage.ledger.since(began))

    began = time.monotonic()
    stage.mid_wave()
    stage.site.web.kill()
    stage.wave()
    stage.wait(unanswered, "a request to go unanswered")
    stage.site.web.start()
    return f"{unanswered()} requests got no answer"


def kill_worker(stage: Stage) -> str:
    def interrupted() -> int:
        blocked = "relation = 'games_step'::regclass AND NOT granted"
        return len(stage.site.query(f"SELECT pid FROM pg_locks WHERE {blocked}"))

    with psycopg.connect(stage.site.web.env["DATABASE_URL"]) as holder:
        # Stops each resolution in the middle of its transaction.
        holder.execute("LOCK TABLE games_step IN SHARE MODE")
        stage.wave()
        stage.wait(interrupted, "a step to be half resolved")
        halfway = interrupted()
        stage.stack.worker.kill()
    moved = stage.whole_wave()
    stage.stack.worker.start()
    return f"{halfway} steps were half resolved, and {moved} more closed with no worker"


def kill_beat(stage: Stage) -> str:
    stage.mid_wave()
    stage.stack.beat.kill()
    moved = stage.whole_wave()
    stage.stack.beat.start()
    return f"{moved} steps closed with no beat"


def restart_postgres(stage: Stage) -> str:
    return _without_postgres(stage, POSTGRES_STOPPED, signal.SIGINT)


def crash_postgres(stage: Stage) -> str:
    return _without_postgres(stage, POSTGRES_CRASHED, signal.SIGQUIT)


def _without_postgres(stage: Stage, name: str, how: int) -> str:
    stage.mid_wave()
    stage.stack.postgres.stop(how)
    with stage.ledger.outage(name):
        table = stage.wave()[0]
        # Everyone may be stuck on a read, and a move has to be refused too.
        ask(stage.ledger, table.people[1], f"/games/{table.id}/moves/1", {"option": 1})
        ask(stage.ledger, table.people[1], f"/games/{table.id}")
    stage.stack.postgres.start()
    return f"{len(stage.ledger.during[name])} requests came while it was down"


def stop_smtp(stage: Stage) -> str:
    def unsent() -> int:
        return len(stage.site.query("SELECT id FROM outbox_notice WHERE status = 'pending'"))

    stage.mid_wave()
    stage.stack.smtp.kill()
    stage.whole_wave()
    stage.wait(lambda: stage.site.query("SELECT 1 FROM outbox_outage"), "a mail to fail")
    waiting = unsent()
    stage.stack.smtp.start()
    return f"sending failed, with {waiting} notices waiting"
