"""The hard bot's picture of the game, held against the real one."""

import random
from dataclasses import replace

import numpy as np
import pytest

from games.bots.hard import opponents, rollouts, search
from games.bots.hard.memory import recall
from games.bots.hard.tables import NO_FIT, Tables
from games.rules import engine, placement
from games.rules.options import PRESETS
from games.rules.state import Phase, Revealed
from tests.bots.helpers import ask, position_of, random_play, step
from tests.rules.drawing import dealt

every_preset = pytest.mark.parametrize("preset", PRESETS)


def one(card):
    return np.array([[card]], np.uint16)


def guess(game, seat=1):
    return opponents.guess(position_of(game, seat), 200, np.random.default_rng(0))


@every_preset
@pytest.mark.parametrize("row_limit", [3, 5])
def test_imagined_tables_follow_the_real_rules(preset, row_limit):
    for game in random_play(replace(PRESETS[preset], row_limit=row_limit), 4):
        state = game.state
        if state.phase != Phase.CHOOSE_CARD:
            continue
        tables = Tables.of(state.rules, [state.rows], 1)
        cards = [card for player in state.players for card in player.hand]
        for card in random.Random(0).sample(cards, 8):
            state = replace(state, revealed=(Revealed(1, card),))
            fits = not placement.fits_nowhere(state)
            # Rollouts settle a tie between two ends by the rows' heads, full or not.
            row = min(placement.possible_rows(state), key=lambda row: (row.heads, row.number))
            (prospect,) = tables.prospects([one(card)[None]])
            assert (prospect.item() // 256 != NO_FIT) == fits
            assert tables.place(one(card), blur=one(0)).item() == placement.cost(state, row)
            state, _ = placement.place(state, row)
            there = tables.gone.ravel() == 0
            assert list(tables.last.ravel()[there]) == [row.cards[-1] for row in state.rows]
            assert list(tables.heads.ravel()[there]) == [row.heads for row in state.rows]


@every_preset
def test_memory_follows_the_rows_through_the_events(preset):
    for game in random_play(PRESETS[preset], 6):
        if game.state.phase == Phase.CHOOSE_CARD:
            assert set(recall(position_of(game)).rows.values()) == set(game.state.rows)


@every_preset
def test_imagined_hands_hold_no_card_twice_and_none_that_is_out_of_play(preset):
    for game in random_play(PRESETS[preset], 3):
        state, seat = game.state, engine.asked_seats(game.state)[0]
        others = [player for player in state.players if player.seat != seat]
        start = max(i for i, event in enumerate(game.events) if event.type == "round_started")
        taken = [e.public["cards"] for e in game.events[start:] if e.type == "row_taken"]
        shown = [each.card for each in state.revealed]
        out = set(state.player(seat).hand).union(shown, *taken, *(r.cards for r in state.rows))
        hands = guess(game, seat).hands
        assert [len(hand) for hand in hands] == [len(player.hand) for player in others]
        for deal in np.vstack(hands).T[:10].tolist():
            assert len(set(deal)) == len(deal)
            assert set(deal) <= set(state.rules.cards(3)) - out


def test_drafted_hands_are_known_exactly():
    for game in random_play(PRESETS["logic"], 3):
        for hand, player in zip(guess(game).hands, game.state.players[1:], strict=True):
            assert {tuple(sorted(deal)) for deal in hand.T.tolist()} == {player.hand}


def test_careful_and_aimless_opponents_are_told_apart():
    aimless = []
    for number in range(10):
        game = dealt(3, secret=str(number))
        while game.state.turn < 9:
            step(game, ["normal", "normal", "random"])
        aimless.append((guess(game).whims == rollouts.AIMLESS).mean(axis=1))
    careful, careless = np.mean(aimless, axis=0)
    assert careful < 0.5
    assert careless > 0.8


@pytest.mark.parametrize("preset", ["classic", "logic"])
def test_ten_players_get_no_more_work_than_the_budget(preset, monkeypatch):
    played, play_out = [], rollouts.Rollouts.play_out

    def counted(self, *opening):
        played.append(sum(hand.size for hand in self.hands))
        return play_out(self, *opening)

    monkeypatch.setattr(rollouts.Rollouts, "play_out", counted)
    ask("hard", dealt(10, preset=preset))
    assert search.EFFORT / 2 < sum(played) <= search.EFFORT
