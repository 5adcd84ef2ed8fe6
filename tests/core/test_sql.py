"""The hand-built statements give what the ORM gives, on both databases."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.forms import model_to_dict

from core import sql
from core.models import RateCount
from games import store
from games.actions import invitations
from games.models import Event, Game, Invitation
from tests.games.helpers import make_users, move, open_game, start_game

NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)
ODD_TEXT = "ñ '\"\\ %s ? 🐮 [1]"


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
        sql.update(game, list(changes))
    assert Game.objects.values(*changes, "last_error").get() == changes | {"last_error": ""}


def test_inserted_instances_get_their_own_ids(db):
    game = open_game(make_users(1)[0])
    events = [Event(game_id=game, seq=n, at=NOON, public={"n": n}) for n in range(10, 260)]
    sql.insert(events)
    stored = dict(Event.objects.filter(seq__gte=10).values_list("pk", "public"))
    assert stored == {event.pk: {"n": event.seq} for event in events}


def test_a_duplicate_is_an_error_unless_it_is_to_be_skipped(db):
    sql.insert([RateCount("a", 1, NOON)])
    with pytest.raises(IntegrityError), transaction.atomic():
        sql.insert([RateCount("a", 2, NOON)])
    sql.insert([RateCount("a", 3, NOON), RateCount("b", 4, NOON)], skip_duplicates=True)
    assert dict(RateCount.objects.values_list("key", "count")) == {"a": 1, "b": 4}


def test_a_new_connection_needs_nothing_that_the_old_one_prepared(db):
    game = open_game(make_users(1)[0])
    for _ in range(2):
        assert [store.read_table(game).game.pk for _ in range(3)] == [game] * 3
        connection.close()
