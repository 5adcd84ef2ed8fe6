"""Positions with one move that is plainly right."""

from dataclasses import replace

import pytest

from games.rules.moves import Move
from games.rules.state import Phase
from tests.bots.helpers import answers, ask
from tests.rules.drawing import anniversary, dealt, table

thinkers = pytest.mark.parametrize("level", ["normal", "hard"])


@thinkers
def test_plays_the_safe_card_and_not_the_sixth(level):
    game = table("10 11 20 22 30 | 40 | 60 | 80", "31 41", "50 51", "70 71", spare=0)
    assert answers(level, game) == {Move(card=41)}


@thinkers
def test_plays_in_front_of_a_row_with_both_ends(level):
    rows = "10 11 20 22 30 | 50 | 60 | 80"
    game = table(rows, "31 49", "1 2", "70 71", spare=0, preset="professional")
    assert answers(level, game) == {Move(card=49)}


@thinkers
def test_takes_one_head_and_not_eleven(level):
    game = table("10 11 20 | 55 60 | 71 | 77 80 90", "5", "72").play(5, 72)
    assert answers(level, game) == {Move(row=3)}


@thinkers
def test_takes_the_free_side_of_a_tie_between_two_ends(level):
    rows = "10 11 20 22 30 | 34 | 60 | 80"
    game = table(rows, "32", "61", preset="professional").play(32, 61)
    assert answers(level, game) == {Move(row=2)}


def test_hard_pays_a_head_more_to_push_an_opponent_into_a_full_row():
    game = table("10 11 22 33 44 | 46 47 | 71 | 80", "5", "48", spare=0).play(5, 48)
    assert answers("normal", game) == {Move(row=3)}
    assert answers("hard", game) == {Move(row=2)}


@pytest.mark.parametrize(("scores", "row"), [([20, 10, 40], 2), ([20, 40, 10], 3)])
def test_hard_hits_whoever_stands_between_it_and_the_win(scores, row):
    rows = "10 11 22 33 44 | 46 | 71 | 55 60 61 62 66"
    game = table(rows, "5", "48", "72", spare=0, scores=scores, rounds=1).play(5, 48, 72)
    assert answers("hard", game) == {Move(row=row)}


@thinkers
@pytest.mark.parametrize("special", ["fifth_row", "take_seven", "stop", "shift", "plus"])
def test_spends_a_special_on_a_heavy_row(level, special):
    game = anniversary("10 11 22 33 55 | 2 | 70 | 80", f"56 {special}", "81").play(56, 81)
    assert {move.special for move in answers(level, game)} == {special}


@thinkers
def test_slips_into_a_row_with_insert(level):
    game = anniversary("10 11 22 33 55 | 2 60 | 70 | 80", "56 insert", "81").play(56, 81)
    assert answers(level, game) == {Move("insert", row=2)}


@thinkers
def test_replaces_its_card_with_one_that_takes_nothing(level):
    rows = "10 11 22 33 55 | 60 | 70 | 80"
    game = anniversary(rows, "56 57 61 replace", "81 82 83", spare=0).play(56, 81)
    assert answers(level, game) == {Move("replace", card=61)}


@thinkers
def test_keeps_a_special_when_one_head_is_at_stake(level):
    hands = "5 6 7 8 9 36 37 38 fifth_row", "81 82 83 84 85 86 87 89"
    game = anniversary("21 | 11 22 33 34 35 | 70 | 80", *hands).play(5, 81)
    assert answers(level, game) == {Move("none")}


@thinkers
def test_remembers_its_plus_when_choosing_the_row(level):
    game = anniversary("21 | 55 | 71 | 81", "5 plus", "82").play(5, 82).say("plus")
    assert game.asks == (Phase.CHOOSE_ROW, 1)
    assert answers(level, game) == {Move(row=2)}


@thinkers
def test_drafts_a_spread_hand(level):
    game = dealt(4, preset="logic")
    held = (20, 21, 22)
    pool = tuple(card for card in game.state.draft_pool if card not in held)
    state = replace(game.state, draft_pool=pool, round=2)  # so that seat 1 is next
    game.state = state.with_player(1, hand=held)
    assert not {move.card for move in answers(level, game)} & {18, 19, 23, 24}


def test_normal_varies_between_equally_safe_cards():
    game = table("10 | 20 | 30 | 40", "11 21 31", "50 51 52", spare=0)
    assert {ask("normal", game, seed=seed).card for seed in range(20)} == {11, 21, 31}
