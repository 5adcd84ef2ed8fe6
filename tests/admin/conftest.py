from datetime import UTC, datetime

import pytest
import time_machine

from tests.admin.helpers import staff_browser
from tests.games.helpers import make_users, start_game


@pytest.fixture
def clock():
    """Name it first, so that the other fixtures see its time."""
    with time_machine.travel(datetime(2027, 2, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def users(db):
    return make_users(3)


@pytest.fixture
def game(users):
    """Ana and Ben play, and Cat does not."""
    return start_game(users[:2], name="Sunday night", secret="c0ffee5eed")


@pytest.fixture
def support(db):
    return staff_browser("sam", "Support")


@pytest.fixture
def trusted(db):
    return staff_browser("tess", "Support with secrets")


@pytest.fixture
def root(db):
    return staff_browser("root", is_superuser=True)
