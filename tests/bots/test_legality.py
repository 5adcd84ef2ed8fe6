import random
import subprocess
import sys
from dataclasses import replace

import pytest

from games import bots
from games.bots.hard import search
from games.rules import engine, sight
from games.rules.options import PRESETS
from games.rules.state import Phase
from tests.bots.helpers import ask, random_play, seen_by
from tests.rules.drawing import dealt, table
from tests.rules.mixes import MIXES, player_counts

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _shallow_search(monkeypatch):
    monkeypatch.setattr(search, "EFFORT", 0)
    monkeypatch.setattr(search, "FEWEST_DEALS", 4)


def phases_answered(rules, players, every=1):
    """Asks every level along a random game, and checks each answer."""
    phases = set()
    for number, game in enumerate(random_play(rules, players, number=players)):
        if number % every and game.state.phase in phases:
            continue
        phases.add(game.state.phase)
        seat = engine.asked_seats(game.state)[-1]
        for level in bots.LEVELS:
            assert ask(level, game, seat) in engine.options(game.state, seat)
    return phases


@pytest.mark.parametrize("preset", PRESETS)
def test_every_level_answers_every_phase_at_every_table_size(preset):
    rules = PRESETS[preset]
    met = set().union(*(phases_answered(rules, n, every=n + 1) for n in player_counts(rules)))
    extra = {"logic": {Phase.DRAFT}, "anniversary": {Phase.CHOOSE_SPECIAL}}.get(preset, set())
    assert met == {Phase.CHOOSE_CARD, Phase.CHOOSE_ROW} | extra


@pytest.mark.parametrize("row_limit", [3, 7])
@pytest.mark.parametrize("mix", MIXES)
def test_every_level_plays_every_mix_of_options(mix, row_limit):
    assert Phase.CHOOSE_CARD in phases_answered(replace(MIXES[mix], row_limit=row_limit), 3)


@pytest.mark.parametrize("preset", ["logic", "anniversary"])
def test_hard_still_moves_when_it_is_given_no_events(preset):
    for game in random_play(PRESETS[preset], 2):
        seat = engine.asked_seats(game.state)[0]
        move = bots.choose("hard", seen_by(game, seat)[0], [], random.Random(0))
        assert move in engine.options(game.state, seat)


@pytest.mark.parametrize("level", bots.LEVELS)
def test_the_servers_own_fields_and_events_change_nothing(level):
    for game in random_play(PRESETS["toma6"], 3):
        seat = engine.asked_seats(game.state)[0]
        view, events = seen_by(game, seat)
        noise = {"type": "player_timed_out", "seat": 2, "card": 5, "row": 9}
        mixed = [each for event in events for each in (noise, {**event, "seq": 1})]
        move = bots.choose(level, {**view, "id": "k3v9"}, mixed, random.Random(0))
        assert move == ask(level, game, seat)


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="no bot 'expert': choose from random, normal, hard"):
        ask("expert", dealt(2))


@pytest.mark.parametrize("seat", [2, None])
def test_someone_who_is_not_asked_gets_no_move(seat):
    game = table("10 | 20 | 30 | 40", "5", "50").play(5, 50)
    with pytest.raises(ValueError, match="nothing to decide"):
        bots.choose("normal", sight.position_seen_by(game.state, seat), [], random.Random(0))


def test_only_hard_loads_numpy_and_no_bot_loads_django():
    code = """
import sys
from games.arena import main
main(["normal", "random", "--games", "1"])
assert "numpy" not in sys.modules
main(["hard", "random", "--games", "1", "--preset", "anniversary"])
assert "numpy" in sys.modules and "django" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
