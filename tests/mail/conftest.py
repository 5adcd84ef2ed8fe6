from datetime import datetime

import pytest
import time_machine
from django.core import mail

from tests.games.helpers import arrange, make_users, start_game

ROWS = [[12, 14], [20], [31, 32, 33, 34, 35], [90]]
HANDS = [[3, 25, 40, 55, 77], [15, 16, 61, 62, 63]]


@pytest.fixture(autouse=True)
def replies(settings):
    settings.TAKE6_REPLY_ADDRESS = "play@take6.test"


@pytest.fixture
def clock():
    with time_machine.travel(datetime.fromisoformat("2027-03-26T18:00Z")) as traveller:
        yield traveller


@pytest.fixture
def announced(db, clock):
    """Ana and Ben, with known cards, and with the mail about the first step in their inboxes."""
    users = make_users(2)
    game_id = start_game(users, name="Sunday")
    arrange(game_id, ROWS, HANDS)
    return game_id, *users


@pytest.fixture
def game(announced):
    """The same with empty inboxes."""
    mail.outbox.clear()
    return announced
