from datetime import UTC, datetime

import pytest
import time_machine

from tests.accounts.helpers import api_for, make_user


@pytest.fixture
def ana(db):
    return make_user("ana")


@pytest.fixture
def api(ana):
    return api_for(ana)


@pytest.fixture
def limited(settings):
    settings.TAKE6_RATE_LIMITS = True


@pytest.fixture
def clock():
    """Name it first, so that the other fixtures see its time."""
    with time_machine.travel(datetime(2027, 1, 10, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller
