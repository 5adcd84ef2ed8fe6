import random
from dataclasses import replace

from games import bots
from games.bots.position import read_position
from games.rules import engine, sight
from tests.rules.play import begin, random_moves


def seen_by(game, seat):
    events = [sight.event_seen_by(event, seat) for event in game.events]
    return sight.position_seen_by(game.state, seat), events


def position_of(game, seat=1):
    return read_position(*seen_by(game, seat))


def ask(level, game, seat=1, seed=0):
    return bots.choose(level, *seen_by(game, seat), random.Random(seed))


def answers(level, game, seat=1):
    """Every different answer that the bot gives over several tries."""
    return {ask(level, game, seat, seed) for seed in range(5)}


def step(game, levels):
    seats = engine.asked_seats(game.state)
    game.step({s: ask(levels[s - 1], game, s, len(game.resolutions)) for s in seats})


def random_play(rules, players, number=0):
    """One game of two rounds, at each of its steps."""
    chance = random.Random(number)
    game = begin(replace(rules, rounds=2), players, chance)
    while game.state.phase:
        yield game
        game.step(random_moves(game.state, chance))
