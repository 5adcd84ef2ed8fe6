import asyncio
import json

import pytest
from django.db import transaction

from core import live_events
from core.live_events import LiveEvent
from games.stream.hub import hub
from games.stream.publishing import deliver
from games.stream.sign_ins import SignIn


def heard_by(user_id, happen):
    async def listen():
        with hub.applying() as listener:
            hub.admit(listener.ticket, SignIn(user_id))
            happen()
            await asyncio.sleep(0)
            return [(event.name, json.loads(event.data)) for event in listener.take().events]

    return asyncio.run(listen())


def test_an_event_reaches_the_named_accounts_and_only_after_a_commit(db, monkeypatch):
    passed_on = []
    with monkeypatch.context() as patched:
        patched.setattr(hub, "pass_on", passed_on.append)
        with transaction.atomic():
            live_events.publish("undone", {}, ["ana"])
            transaction.set_rollback(True)
        with transaction.atomic():
            live_events.publish("note", {"id": "a\nb"}, ["ana", None, "ana"])
            assert passed_on == []
    (event,) = passed_on
    assert heard_by("ana", lambda: hub.pass_on(event)) == [("note", {"id": "a\nb"})]
    assert heard_by("ben", lambda: hub.pass_on(event)) == []


def test_an_event_is_told_from_hints_when_it_comes_through_redis():
    message = json.dumps(LiveEvent("note", "{}", ["ana"])._asdict()).encode()
    assert heard_by("ana", lambda: deliver(message)) == [("note", {})]


@pytest.mark.parametrize(("name", "data"), [("a\nb", {}), ("note", {"text": "x" * 512})])
def test_what_would_break_a_stream_is_refused(name, data):
    with pytest.raises(ValueError, match="lower-case name"):
        live_events.publish(name, data, ["ana"])
