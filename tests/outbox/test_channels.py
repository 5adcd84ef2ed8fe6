from unittest import mock

import pytest

from outbox import channels, preferences
from tests.games.helpers import make_users, start_game
from tests.web.tab import Tab


@pytest.fixture
def pigeons(db):
    """What a channel that is nothing but a carrier and its registration has sent."""
    sent = []

    class Pigeon(channels.Carrier):
        def send(self, notice, to, message):
            sent.append((to.user.username, message.text))

    with mock.patch.dict(channels.CHANNELS):
        channels.register(channels.Channel("pigeon", "By pigeon", Pigeon, is_short=True))
        yield sent


def test_a_new_channel_gets_notices_and_switches_of_its_own(pigeons):
    ana, ben = make_users(2)
    preferences.switch(ben.pk, pigeon={"your_turn": False})
    start_game([ana, ben])
    assert pigeons == [("ana", "Your turn: play a card")]
    assert preferences.of(ben.pk).kinds["mail"]["your_turn"]


def test_a_new_channel_is_switched_on_the_settings_page(pigeons):
    (ana,) = make_users(1)
    tab = Tab(ana).open("/settings")
    assert "By pigeon" in tab.text
    tab.submit("notices", pigeon_reminder=None)
    assert preferences.of(ana.pk).kinds["pigeon"]["reminder"] is False
