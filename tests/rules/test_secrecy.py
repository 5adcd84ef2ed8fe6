"""Two games that differ only in what a seat may not see look the same from that seat."""

import random
from collections import defaultdict

import pytest

from games.rules import engine
from games.rules.sight import event_seen_by, position_seen_by
from games.rules.specials import COPIES, PER_PLAYER, SPECIALS
from tests.rules.drawing import dealt
from tests.rules.mixes import SETUPS, player_counts
from tests.rules.play import Game, begin, random_moves

DEALT_IN_SECRET = [name for name, rules in SETUPS.items() if rules.deal == "random"]


class OtherSeed:
    """Deals what the viewer has seen as before, and shuffles all else anew."""

    def __init__(self, game, viewer, chance):
        self.seed, self.salts = game.seed, game.seed.salts
        self.viewer, self.chance = viewer, chance
        self.cards, self.specials = defaultdict(set), defaultdict(list)
        for event in game.events:
            self._note(event.type, event.public, event.private.get(viewer, {}))

    def _note(self, kind, said, own):
        if kind == "round_started":
            self.round = said["round"]
        seen = self.cards[self.round]
        seen.update(own.get("hand", ()), *(row["cards"] for row in said.get("rows", ())))
        seen.update(shown["card"] for shown in said.get("revealed", ()))
        seen.add(said.get("card"))
        if kind == "special_used":
            self.specials[self.round, said["seat"]].append(said["special"])

    def shuffled(self, pile, round_number, items):
        order = self.seed.shuffled(pile, round_number, items)
        known = self.cards[round_number] if pile == "cards" else {*self._shown(order, round_number)}
        hidden = [item for item in order if item not in known]
        self.chance.shuffle(hidden)
        return [item if item in known else hidden.pop() for item in order]

    def _shown(self, order, round_number):
        for place, number in enumerate(order):
            seat, kind = place // PER_PLAYER + 1, list(SPECIALS)[(number - 1) // COPIES]
            used = self.specials[round_number, seat]
            if kind in used:
                used.remove(kind)
                yield number
            elif seat == self.viewer:
                yield number


def watched(game, viewer):
    states = [resolution.state for resolution in game.resolutions]
    return {
        "steps": [(state.phase, engine.asked_seats(state)) for state in states],
        "positions": [position_seen_by(state, viewer) for state in states],
        "events": [event_seen_by(event, viewer) for event in game.events],
    }


def twins(rules, players, viewer, chance):
    game, all_moves = begin(rules, players, chance), []
    for _ in range(chance.randint(1, 24)):
        if game.state.phase:
            all_moves.append(random_moves(game.state, chance))
            game.step(all_moves[-1])
    seed = OtherSeed(game, viewer, chance)
    twin = Game(seed, game.habits, *engine.start(rules, seed))
    for moves in all_moves:
        twin.step(moves)
    return game, twin


@pytest.mark.parametrize("name", DEALT_IN_SECRET)
def test_hidden_cards_change_no_position_event_or_step(name):
    rules, chance, different = SETUPS[name], random.Random(name), 0
    for players in list(player_counts(rules)) * (5 if rules.specials else 1):
        viewer = chance.choice([None, *range(1, players + 1)])
        game, twin = twins(rules, players, viewer, chance)
        assert watched(twin, viewer) == watched(game, viewer)
        different += game.events != twin.events
    assert different >= 3


def test_a_seat_is_told_its_own_deal_and_a_spectator_none():
    t = dealt(3, preset="anniversary")
    own = t.state.player(2)
    assert event_seen_by(t.events[0], 2)["hand"] == list(own.hand)
    assert position_seen_by(t.state, 2)["you"]["specials"] == list(own.specials)
    assert set(event_seen_by(t.events[0], None)) == {"type", "round", "rows", "draft_pool"}
    assert position_seen_by(t.state, None)["you"] is None


def test_a_logged_value_shows_no_hand_or_secret():
    t = dealt(3, secret="hush", preset="anniversary")
    logged = repr((t.seed, t.state.players, t.events))
    assert not any(word in logged for word in ("hush", "hand", "specials"))
