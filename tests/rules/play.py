"""Whole games of seeded random play, recorded as the server records them."""

import json
import random
from dataclasses import dataclass, field, replace

from games.rules import engine, legality, steps
from games.rules.export_format import build_export
from games.rules.moves import Move
from games.rules.options import RULES_VERSION
from games.rules.shuffle import Seed, commitment
from games.rules.standings import game_finished, standings
from games.rules.state import Phase, State, event

MORE_STEPS_THAN_ANY_GAME = 5000


@dataclass
class Game:
    seed: Seed
    habits: dict
    state: State
    events: list
    resolutions: list = field(default_factory=list)

    def step(self, moves):
        for seat, move in moves.items():
            legality.check(self.state, seat, move)
        resolution = steps.resolve(self.state, self.seed, moves, self.habits)
        self.resolutions.append(resolution)
        self.state = resolution.state
        self.events += resolution.events
        return resolution


def begin(rules, players, chance):
    seed = Seed(f"{chance.getrandbits(256):064x}", tuple(f"sal {n} ñ" for n in range(players)))
    habits = {
        seat: steps.Habits(chance.random() < 0.3, chance.choice(steps.ASK_SPECIALS))
        for seat in range(1, players + 1)
    }
    return Game(seed, habits, *engine.start(rules, seed))


def random_moves(state, chance):
    return {seat: _random_move(state, seat, chance) for seat in engine.asked_seats(state)}


def _random_move(state, seat, chance):
    options = engine.options(state, seat)
    if state.phase == Phase.CHOOSE_SPECIAL:
        # By kind first, or the many ways to shift would crowd out the rest.
        kind = chance.choice(sorted({option.special for option in options}))
        options = [option for option in options if option.special == kind]
    move = chance.choice(options)
    if state.phase == Phase.CHOOSE_CARD:
        extras = [{}, {}, {"cheapest": True}, {"row": chance.choice(state.rows).number}]
        return replace(move, **chance.choice(extras))
    if state.phase == Phase.CHOOSE_ROW and chance.random() < 0.2:
        return Move(cheapest=True)
    return move


def play(rules, players, number=0, stop_after=MORE_STEPS_THAN_ANY_GAME):
    chance = random.Random(f"{rules} {players} {number}")
    game = begin(rules, players, chance)
    while game.state.phase and len(game.resolutions) < stop_after:
        game.step(random_moves(game.state, chance))
    return game


def export(game, resigned=()):
    """The game as a downloaded export; one that has not reached its end counts as cancelled."""
    state, finished = game.state, game.state.phase is None
    result = standings(state, resigned)
    events = [
        event("player_joined", seat=1),
        *game.events,
        *(event("player_resigned", seat=seat, reason="asked") for seat in resigned),
        game_finished(state, result) if finished else event("game_cancelled", reason="staff"),
    ]
    players = [
        {
            "seat": player.seat,
            "name": f"José {player.seat}",
            "bot": None,
            "salt": salt,
            "resigned": player.seat in resigned,
            "score": player.score,
            "rank": result.ranks[player.seat] if finished else None,
        }
        for player, salt in zip(state.players, game.seed.salts, strict=True)
    ]
    document = build_export(
        game_id="k3v9x2m7q4tb",
        name="Sunday",
        status="finished" if finished else "cancelled",
        rules=state.rules,
        rules_version=RULES_VERSION,
        secret=game.seed.secret,
        commitment=commitment(game.seed.secret),
        players=players,
        steps=[_step(number, each) for number, each in enumerate(game.resolutions, 1)],
        events=events,
    )
    return json.loads(json.dumps(document))


def _step(number, resolution):
    made = (replace(d, by="player") if d.by == "move" else d for d in resolution.decisions)
    return {"step": number, "decisions": [decision.as_dict() for decision in made]}
