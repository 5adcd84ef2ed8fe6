from datetime import timedelta

import pytest

from outbox.mail import addresses
from tests.games.helpers import move, view
from tests.mail.incoming.replies import deliver, reply_to, say
from tests.mail.letters import last_to


def state_of_ana(game_id):
    return view(game_id)["players"][0]["state"]


@pytest.mark.parametrize("confirmation", ["yes", "Sí", "resign"])
def test_resigning_takes_a_second_reply(announced, confirmation):
    game_id, ana, _ben = announced
    assert say(ana, "resign") == "asked_to_confirm"
    assert state_of_ana(game_id) == "playing"
    assert say(ana, confirmation) == "resigned"
    assert state_of_ana(game_id) == "resigned"
    assert "You have resigned" in last_to(ana).body


def test_only_a_reply_to_the_question_confirms(announced):
    game_id, ana, _ben = announced
    turn = last_to(ana)
    for text in ("resign", "resign", "yes"):
        deliver(reply_to(turn, text))
    assert state_of_ana(game_id) == "playing"


def test_the_question_outlasts_its_step(announced):
    game_id, ana, ben = announced
    move(game_id, ana, card=25)
    say(ana, "resign")
    question = last_to(ana)
    move(game_id, ben, card=15)
    assert deliver(reply_to(question, "yes")) == "resigned"


@pytest.mark.parametrize("meanwhile", ["no", "40", None])
def test_a_question_that_is_settled_or_old_is_put_anew(announced, clock, meanwhile):
    game_id, ana, _ben = announced
    say(ana, "resign")
    question = last_to(ana)
    if meanwhile:
        assert say(ana, meanwhile) in ("stayed", "played")
    else:
        clock.shift(timedelta(days=4))
    assert deliver(reply_to(question, "yes")) == "asked_to_confirm"
    assert state_of_ana(game_id) == "playing"


def test_a_resigned_player_cannot_play(announced):
    _game_id, ana, _ben = announced
    turn = last_to(ana)
    say(ana, "resign")
    say(ana, "yes")
    assert [deliver(reply_to(turn, text)) for text in ("40", "resume")] == ["refused"] * 2
    assert "You have resigned from this game." in last_to(ana).body


def test_mail_is_stopped_and_started_by_reply(announced):
    _game_id, ana, _ben = announced
    assert say(ana, "Unsubscribe") == "unsubscribed"
    assert addresses.mail_status(ana).code == "unsubscribed"
    addresses.suspend(ana.email, "bounced")
    assert say(ana, "subscribe") == "subscribed"
    assert addresses.mail_status(ana).code == "ok"
    assert "Mail is on again." in last_to(ana).body
