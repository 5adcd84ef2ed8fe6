import pytest

from tests.rules.drawing import dealt, table

ROWS = "1 2 | 6 7 8 | 12 | 16 17"


def last_turn(*cards, rows=ROWS, **options):
    return table(rows, *map(str, cards), spare=0, **options).play(*cards)


def in_play(state):
    hands = [card for player in state.players for card in player.hand]
    return sorted(hands + [card for row in state.rows for card in row.cards])


@pytest.mark.parametrize("players", range(2, 11))
def test_a_game_starts_with_ten_cards_each_and_four_rows_of_one(players):
    state = dealt(players).state
    assert [len(player.hand) for player in state.players] == [10] * players
    assert [len(row.cards) for row in state.rows] == [1] * 4
    assert (state.round, state.turn, state.phase) == (1, 1, "choose_card")


def test_a_tight_deck_for_three_is_1_to_34():
    assert in_play(dealt(3, deck="tight").state) == list(range(1, 35))


def test_kept_rows_stay_as_they_lie():
    t = last_turn(3, 13)
    assert t.rows == "1 2 3 | 6 7 8 | 12 13 | 16 17"
    assert (t.state.round, t.state.turn) == (2, 1)
    assert len(set(in_play(t.state))) == 10 + 20


def test_with_a_tight_deck_each_kept_row_keeps_only_its_highest_card():
    t = last_turn(3, 13, deck="tight")
    assert t.rows == "3 | 8 | 13 | 17"
    assert in_play(t.state) == list(range(1, 25))


def test_nine_players_leave_room_for_exactly_fourteen_kept_cards():
    t = last_turn(4, 5, 6, 22, 23, 24, 42, 43, 44, rows="2 3 | 21 | 41 | 61")
    assert t.rows == "2 3 4 5 6 | 21 22 23 24 | 41 42 43 44 | 61"
    assert in_play(t.state) == list(range(1, 105))


def test_a_fifteenth_card_is_one_too_many_to_keep_for_nine_players():
    t = last_turn(4, 5, 6, 22, 23, 24, 42, 43, 44, rows="2 3 | 21 | 41 | 60 61")
    assert t.rows == "6 | 24 | 44 | 61"


def test_fresh_rows_are_laid_from_the_whole_deck():
    t = last_turn(3, 13, deck="tight", between_rounds="fresh_rows")
    assert [len(row.cards) for row in t.state.rows] == [1] * 4
    assert t.rows != "3 | 8 | 13 | 17"
    assert in_play(t.state) == list(range(1, 25))


@pytest.mark.parametrize(("score", "over"), [(65, False), (66, True), (67, True)])
def test_the_game_ends_after_a_round_with_66_or_more(score, over):
    assert (last_turn(3, 13, scores=[0, score]).state.phase is None) == over


def test_reaching_66_in_mid_round_ends_nothing():
    t = table("1 2 3 4 6 | 60 | 70 | 80", "7", "61", scores=[65, 0]).play(7, 61)
    assert t.scores == [70, 0]
    assert t.asks == ("choose_card", 1, 2)


def test_the_target_can_be_another():
    assert last_turn(3, 13, scores=[0, 10], target=10).state.phase is None


def test_a_round_count_ignores_the_target():
    assert last_turn(3, 13, scores=[0, 99], rounds=2).state.round == 2
    assert last_turn(3, 13, scores=[0, 0], rounds=2, in_round=2).state.phase is None


def test_the_total_carries_over_and_the_round_score_does_not():
    t = last_turn(7, 61, rows="1 2 3 4 6 | 60 | 70 | 80", scores=[10, 0])
    assert t.told("round_ended")[0]["scores"][0] == {"seat": 1, "score": 15, "round_score": 5}
    assert (t.state.player(1).score, t.state.player(1).round_score) == (15, 0)
