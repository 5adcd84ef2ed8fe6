import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from games.models import Event, Game, Hand, Play, Row, Seat, Step
from tests.games.helpers import open_game, play_until, start_game

pytestmark = pytest.mark.slow

DIFFERS = "the record differs from the replay."
DAMAGE = {
    "Commitment": lambda: Game.objects.update(secret="0" * 64),
    "Stored rows": lambda: Row.objects.filter(number=2).update(cards=[104, 1]),
    "stored hand": lambda: Hand.objects.filter(seat__number=1).update(cards=[1]),
    "score": lambda: Seat.objects.filter(number=2).update(score=F("score") + 1),
    "Stored turn": lambda: Game.objects.update(turn=9),
    "stored move": lambda: Play.objects.filter(step=1).update(move={"card": 200}),
    "Number of events": lambda: Event.objects.filter(seq=2).delete(),
    "Step 1": lambda: Step.objects.filter(number=1).delete(),
    "Awaited": lambda: Seat.objects.update(awaited=False),
    "cannot be read": lambda: Game.objects.update(rules=[]),
}


@pytest.fixture
def game(users):
    game = start_game(users[:2])
    play_until(game, lambda seen: seen["turn"] == 3)
    return game


def test_games_in_every_state_pass(game, users, capsys):
    open_game(users[0])
    play_until(start_game(users[:2], rules={"rounds": 1}))
    call_command("audit")
    assert "3 of 3" in capsys.readouterr().out


@pytest.mark.parametrize("finding", DAMAGE)
def test_damage_is_named_with_its_game(game, capsys, finding):
    DAMAGE[finding]()
    with pytest.raises(CommandError, match="1 of 1"):
        call_command("audit")
    (line,) = capsys.readouterr().out.splitlines()
    assert line.startswith(game)
    assert finding in line


def test_an_unknown_game_is_not_passed_in_silence(game):
    with pytest.raises(CommandError, match="no game 'nope'"):
        call_command("audit", game, "nope")


def test_a_finding_quotes_no_hand_of_a_running_game(game, capsys):
    Event.objects.filter(type="round_started").update(private={"1": {"hand": [1]}})
    with pytest.raises(CommandError):
        call_command("audit")
    finding = capsys.readouterr().out
    assert finding == f"{game}: First deal, round_started, dealt: {DIFFERS}\n"
