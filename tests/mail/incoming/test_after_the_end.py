"""Replies to a game's last mail, while its rematch waits, runs or is over."""

import pytest

from games.actions import lobby, rematch, resignation
from games.models import Game
from games.tables import store
from tests.games.helpers import arrange, make_users, play_until, start_game
from tests.mail.conftest import ROWS
from tests.mail.incoming.replies import deliver, reply_to, say
from tests.mail.letters import last_to


class Ended:
    def __init__(self):
        self.users = make_users(3)
        self.id = start_game(self.users, rules={"rounds": 1})
        arrange(self.id, ROWS, [[25, 26], [27, 28], [29, 31]])
        play_until(self.id)
        self.last_mails = {user: last_to(user) for user in self.users}

    def reply(self, user, text):
        return deliver(reply_to(self.last_mails[user], text))

    def rematch(self, *users):
        for user in users:
            table, _is_new = rematch.rematch(user, self.id)
        return table.game.pk


@pytest.fixture
def ended(db, clock):
    return Ended()


@pytest.mark.parametrize("text", ["decline", "no thanks"])
def test_declining_frees_the_seat_that_the_rematch_holds(ended, text):
    ana, ben, cat = ended.users
    again = ended.rematch(ana)
    assert [ended.reply(ben, text) for _tap in range(2)] == ["changed"] * 2
    assert [each.user_id for each in store.read_table(again).invitations] == [cat.pk]
    assert "ben has declined" in last_to(ana).body


def test_a_taken_seat_is_given_up_by_decline_and_not_by_a_plain_no(ended):
    ana, ben, _cat = ended.users
    again = ended.rematch(ana, ben)
    assert ended.reply(ben, "no") == "unclear"
    assert store.read_table(again).seat_of(ben.pk)
    assert ended.reply(ben, "decline") == "changed"
    assert store.read_table(again).seat_of(ben.pk) is None


def test_nobody_is_told_to_resign_from_a_game_that_has_ended(ended):
    ana = ended.users[0]
    assert ended.reply(ana, "decline") == "refused"
    assert "This game has ended." in last_to(ana).body


def test_joining_a_cancelled_rematch_makes_no_new_one(ended):
    ana, ben, _cat = ended.users
    lobby.leave(ana, ended.rematch(ana))
    assert ended.reply(ben, "join") == "refused"
    assert "The rematch was cancelled." in last_to(ben).body
    assert Game.objects.count() == 2
    assert ended.reply(ben, "rematch") == "rematch"


def test_whoever_was_removed_from_the_rematch_is_told_which_game_is_meant(ended):
    ana, ben, _cat = ended.users
    lobby.remove(ana, ended.rematch(ana, ben), 2)
    assert ended.reply(ben, "rematch") == "refused"
    assert "removed you from the rematch." in last_to(ben).body


def test_a_late_rematch_is_told_how_things_stand(ended):
    ana, ben, cat = ended.users
    again = ended.rematch(ana, ben)
    lobby.start(ana, again)
    assert ended.reply(cat, "rematch") == "refused"
    assert "The rematch began without you." in last_to(cat).body
    assert "/lobby" in last_to(cat).body
    assert ended.reply(ben, "decline") == "refused"
    assert "The rematch has begun." in last_to(ben).body
    resignation.resign(ben, again)
    assert ended.reply(ben, "rematch") == "refused"
    assert "You have resigned from the rematch." in last_to(ben).body
    play_until(again)
    assert ended.reply(ana, "rematch") == "refused"
    assert "The rematch has ended too." in last_to(ana).body


@pytest.mark.parametrize("text", ["join", "no", "decline"])
def test_whoever_has_resigned_is_told_so(announced, text):
    game_id, ana, _ben = announced
    resignation.resign(ana, game_id)
    assert say(ana, text) == "refused"
    assert "You have resigned from this game." in last_to(ana).body
