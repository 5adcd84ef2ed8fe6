import pytest

from tests.games.helpers import make_users


@pytest.fixture
def people(db):
    """ana, ben and cat."""
    return make_users(3)
