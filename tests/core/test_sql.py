"""The hand-built statements give what the ORM gives, on both databases."""

from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import (
    DatabaseError,
    DataError,
    IntegrityError,
    OperationalError,
    close_old_connections,
    connection,
    models,
    transaction,
)
from django.forms import model_to_dict
from django.test.utils import isolate_apps

from core import sql
from core.models import RateCount
from core.postgres import pipeline
from games.actions import invitations
from games.models import Event, Game, Invitation
from games.tables import store
from outbox.models import Preference
from tests.games.helpers import make_users, move, open_game, start_game

NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)
ODD_TEXT = "ñ '\"\\ %s ? 🐮 [1]"


def insert(instances, **options):
    writes = sql.Writes()
    writes.insert(instances, **options)
    writes.send()


def values(instance):
    return [(value, type(value)) for value in model_to_dict(instance).values()]


def test_every_part_of_a_table_reads_as_the_orm_reads_it(db):
    users = make_users(3)
    running, waiting = start_game(users[:2], name=ODD_TEXT), open_game(users[0])
    move(running, users[0])
    invitations.invite(users[0], waiting, invitations.Invitee("cat"))
    Game.objects.update(time_left=timedelta(days=3, microseconds=7), paused_at=NOON)

    first, second = store.read_tables([running, "none", waiting])
    parts = [first.game, *first.seats, *first.hands.values(), *first.plays.values(), *first.rows]
    parts += [second.game, *second.invitations]
    assert len(parts) == 12
    for part in parts:
        assert values(part) == values(type(part).objects.get(pk=part.pk))
    Invitation.objects.update(status="revoked")
    assert store.read_table(waiting).invitations == []


@pytest.mark.parametrize(
    "changes",
    [
        {"name": ODD_TEXT, "reminded": True, "revealed": [{"a": ODD_TEXT, "b": None}]},
        {"held_until": NOON.replace(microsecond=120), "time_left": timedelta(days=-1, seconds=5)},
        {"host_seat": None, "step_seconds": 70_000},
    ],
)
def test_an_update_writes_the_named_fields_and_no_others(db, changes):
    game = Game.objects.get(pk=open_game(make_users(1)[0]))
    vars(game).update(changes, last_error="not saved")
    for _ in range(3):  # PostgreSQL prepares it on the way
        writes = sql.Writes()
        writes.update(game, list(changes))
        writes.send()
    assert Game.objects.values(*changes, "last_error").get() == changes | {"last_error": ""}


def test_a_long_list_is_inserted_whole(db):
    game = open_game(make_users(1)[0])
    events = [Event(game_id=game, seq=n, at=NOON, public={"n": n}) for n in range(10, 260)]
    insert(events)
    stored = dict(Event.objects.filter(seq__gte=10).values_list("seq", "public"))
    assert stored == {event.seq: {"n": event.seq} for event in events}


def test_a_duplicate_is_an_error_unless_it_is_to_be_skipped(db):
    insert([RateCount("a", 1, NOON)])
    with pytest.raises(IntegrityError), transaction.atomic():
        insert([RateCount("a", 2, NOON)])
    insert([RateCount("a", 3, NOON), RateCount("b", 4, NOON)], skip_duplicates=True)
    assert dict(RateCount.objects.values_list("key", "count")) == {"a": 1, "b": 4}


def test_a_new_connection_needs_nothing_that_the_old_one_prepared(db):
    game = open_game(make_users(1)[0])
    for _ in range(2):
        assert [store.read_table(game).game.pk for _ in range(3)] == [game] * 3
        connection.close()


def test_writes_are_undone_with_their_transaction_and_leave_the_connection_usable(db):
    writes = sql.Writes()
    for key in ("a", "b", "a", "c"):
        writes.insert([RateCount(key, 1, NOON)])
    with pytest.raises(IntegrityError), transaction.atomic():
        writes.send()
    with transaction.atomic():
        insert([RateCount("d", 1, NOON)])
        transaction.set_rollback(True)
    insert([RateCount("e", 1, NOON)])
    assert list(RateCount.objects.values_list("key", flat=True)) == ["e"]


def test_writes_larger_than_the_sockets_buffers_arrive_whole(db):
    game, text = open_game(make_users(1)[0]), "x" * 20_000
    with transaction.atomic():
        insert([Event(game_id=game, seq=n, at=NOON, public=[text]) for n in range(10, 510)])
    assert list(Event.objects.filter(seq__gte=10).values_list("public")) == [([text],)] * 500


def test_statements_beyond_those_that_are_kept_prepared_work_too(db, monkeypatch):
    monkeypatch.setattr(pipeline, "MOST_PREPARED", 1)
    connection.close()
    users = make_users(2)
    game = start_game(users)
    move(game, users[0])
    assert list(store.read_table(game).plays) == [1]


def test_text_is_never_cut_short_at_a_nul(db):
    with suppress(DataError):  # SQLite can store it
        insert([RateCount("a\0b", 1, NOON)])
    assert not RateCount.objects.filter(key="a").exists()


@pytest.mark.parametrize("lock", [False, True])
def test_a_connection_that_the_server_ended_is_replaced_before_the_next_request(db, lock):
    game = open_game(make_users(1)[0])

    def end_connection():
        if connection.vendor == "postgresql":
            with psycopg.connect(connection.connection.info.dsn) as other:
                backend = connection.connection.info.backend_pid
                other.execute("SELECT pg_terminate_backend(%s, 60000)", [backend])

    def read():
        with transaction.atomic():
            return sql.read(store.TABLE, "id", [game], lock=lock)[0][0].pk

    end_connection()
    close_old_connections()
    assert read() == game
    end_connection()
    with suppress(OperationalError):  # within a request, where it becomes a 503
        read()
    close_old_connections()
    assert read() == game


def test_a_time_of_day_comes_back_as_a_time(db):
    (ana,) = make_users(1)
    insert([Preference(user=ana, quiet_start=time(22, 30), quiet_end=time(7, 0, 5, 250))])
    ((found, _parts),) = sql.read(sql.Shape(Preference), "user", [ana.pk])
    assert (found.quiet_start, found.quiet_end) == (time(22, 30), time(7, 0, 5, 250))


@isolate_apps("core")
def test_a_kind_of_field_that_it_cannot_convert_is_refused_at_once():
    class Priced(models.Model):  # noqa: DJ008
        price = models.DecimalField(max_digits=5, decimal_places=2)

        class Meta:
            app_label = "core"

    with pytest.raises(ImproperlyConfigured, match=r"Priced\.price, a DecimalField"):
        sql.Shape(Priced)


def test_a_write_is_there_for_the_next_statement_of_its_transaction(db):
    with transaction.atomic():
        insert([RateCount("a", 1, NOON)])
        assert RateCount.objects.count() == 1
        insert([RateCount("b", 1, NOON)])
        assert len(sql.read(sql.Shape(RateCount), "key", ["a", "b"])) == 2


def test_a_savepoint_undoes_its_own_writes_and_no_others(db):
    with transaction.atomic():
        insert([RateCount("before", 1, NOON)])
        with suppress(ZeroDivisionError), transaction.atomic():
            insert([RateCount("undone", 1, NOON)])
            raise ZeroDivisionError
        with pytest.raises(IntegrityError), transaction.atomic():
            insert([RateCount("before", 2, NOON)])
        insert([RateCount("after", 1, NOON)])
    assert dict(RateCount.objects.values_list("key", "count")) == {"before": 1, "after": 1}


def test_a_failed_write_is_never_taken_for_committed(db):
    committed = []

    def write_twice():
        with transaction.atomic():
            transaction.on_commit(lambda: committed.append(True))
            insert([RateCount("a", 1, NOON), RateCount("a", 2, NOON)])
            with suppress(IntegrityError), transaction.atomic():
                pass

    with pytest.raises(DatabaseError):
        write_twice()
    assert (committed, RateCount.objects.count()) == ([], 0)


def test_a_refused_read_that_is_caught_costs_no_earlier_write(db):
    with transaction.atomic():
        insert([RateCount("kept", 1, NOON)])
        with suppress(DatabaseError):
            sql.read(sql.Shape(RateCount), "key", ["a\0b"])
    assert RateCount.objects.get().key == "kept"
