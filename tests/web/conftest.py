import pytest

from tests.games.helpers import make_users
from tests.web.accounts.conftest import in_english  # noqa: F401


@pytest.fixture
def people(db, settings):
    """ana, ben and cat, whose turn mails wait, since writing them is most of a move's cost."""
    settings.TAKE6_MAIL_DELAY_SECONDS = 3600
    return make_users(3)
