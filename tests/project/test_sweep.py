from datetime import timedelta

import time_machine
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from accounts.models import Token
from core.models import RateCount
from core.ratelimits import RateLimit
from take6_project import sweep
from tests.accounts.helpers import api_for, make_user


def test_a_job_that_raises_does_not_stop_the_next(db, caplog):
    def broken():
        connection.cursor().execute("SELECT * FROM nowhere")

    sweep.run_each([broken, SessionStore().create])
    assert Session.objects.count() == 1
    assert "broken failed" in caplog.text


def test_pruning_removes_what_has_expired_and_nothing_sooner(db, settings):
    settings.TAKE6_RATE_LIMITS = True
    api_for(make_user("ana"))
    SessionStore().create()
    RateLimit("test", 1, timedelta(hours=1)).spend("ana")
    sweep.prune()
    assert all(model.objects.exists() for model in (Token, Session, RateCount))
    with time_machine.travel(timezone.now() + timedelta(days=1000)):
        sweep.prune()
    assert not any(model.objects.exists() for model in (Token, Session, RateCount))
