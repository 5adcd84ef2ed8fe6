"""What holds in every game, checked after each step of seeded random play."""

from collections import Counter
from dataclasses import replace

import pytest

from games.rules import engine, export_format
from games.rules.cards import heads, total_heads
from games.rules.options import PRESETS
from games.rules.replay import replay
from games.rules.specials import SPECIALS
from tests.rules.mixes import MIXES, player_counts
from tests.rules.play import export, play

pytestmark = pytest.mark.slow


class Ledger:
    """Counts cards and heads from the events, with arithmetic of its own."""

    def __init__(self):
        self.scores, self.plus = Counter(), False
        self.in_round, self.taken = [], []

    def note(self, event):
        said = event.public
        if event.type == "round_started":
            hands = [card for own in event.private.values() for card in own["hand"]]
            rows = [card for row in said["rows"] for card in row["cards"]]
            self.in_round, self.taken = hands + rows + said["draft_pool"], []
        elif event.type == "special_used":
            self.plus = said["special"] == "plus"
        elif event.type == "row_taken":
            row = [card for card in said["cards"] if card != said["card"]]
            relief = 2 * max(map(heads, row)) if self.plus else 0
            self.scores[said["seat"]] += total_heads(said["cards"]) - relief
            self.taken += said["cards"]
            self.plus = False

    def check(self, state):
        cards = [*self.taken, *state.draft_pool, *(shown.card for shown in state.revealed)]
        cards += [card for player in state.players for card in player.hand]
        cards += [card for row in state.rows for card in row.cards]
        assert sorted(cards) == sorted(set(self.in_round))
        assert set(cards) <= set(state.rules.cards(len(state.players)))
        assert all(player.score == self.scores[player.seat] for player in state.players)


def check_rows(state):
    extra = int(state.rules.specials)
    assert state.phase == "draft" or 4 <= len(state.rows) <= 4 + extra
    assert sum(row.stopped for row in state.rows) <= extra
    for row in state.rows:
        assert 1 <= len(row.cards) <= row.limit <= state.rules.row_limit + extra
        assert list(row.cards) == sorted(row.cards)


def check_question(state):
    """Somebody can always move, and only a special is ever asked for without a real choice."""
    seats = engine.asked_seats(state)
    assert bool(seats) == (state.phase is not None)
    for seat in seats:
        options = engine.options(state, seat)
        assert len(set(options)) == len(options) >= (1 if state.phase == "choose_special" else 2)


def check_game(game):
    ledger = Ledger()
    ledger.note(game.events[0])
    for resolution in game.resolutions:
        for event in resolution.events:
            ledger.note(event)
        ledger.check(resolution.state)
        check_rows(resolution.state)
        check_question(resolution.state)
    state = game.state
    assert state.phase is None
    turns = sum(event.type == "cards_revealed" for event in game.events)
    assert turns == state.round * state.rules.hand_size


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_plays_to_its_end_and_replays(preset):
    for players in player_counts(PRESETS[preset]):
        game = play(PRESETS[preset], players)
        check_game(game)
        assert replay(export(game)) == game.state


@pytest.mark.parametrize("mix", MIXES)
def test_a_mix_of_options_plays_to_its_end_with_every_row_limit(mix):
    for players in player_counts(MIXES[mix]):
        for row_limit in (3 + players % 5, 3 + (players + 2) % 5):
            check_game(play(replace(MIXES[mix], row_limit=row_limit), players))


def test_eleven_mixes_can_be_played():
    assert len(MIXES) == 2 * 2 * 2 + 2 + 1  # dealt at random, drafted, with specials


def test_many_games_with_specials_use_every_kind_and_replay():
    used, events = set(), set()
    for number in range(35):
        game = play(
            replace(PRESETS["anniversary"], row_limit=3 + number % 5), 2 + number % 7, number
        )
        check_game(game)
        assert replay(export(game)) == game.state
        used |= {event.public["special"] for event in game.events if event.type == "special_used"}
        events |= {event.type for event in game.events}
    assert used == set(SPECIALS)
    assert events == export_format.RULE_EVENTS - {"card_drafted", "draft_ended", "game_finished"}


def test_the_longest_target_is_reached():
    game = play(replace(PRESETS["anniversary"], rounds=None, target=500), 2)
    check_game(game)
    assert max(player.score for player in game.state.players) >= 500
