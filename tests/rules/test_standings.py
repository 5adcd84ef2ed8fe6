from games.rules.standings import game_finished, standings
from tests.rules.drawing import table


def ended(*scores, **options):
    return table("1 | 2 | 3 | 4", *[""] * len(scores), spare=0, scores=scores, **options).state


def result(*scores, resigned=(), **options):
    final = standings(ended(*scores, **options), resigned)
    return list(final.ranks.values()), final.winners, final.losers


def test_totals_are_ranked_as_numbers_and_the_fewest_wins():
    assert result(9, 10, 70) == ([1, 2, 3], [1], [3])


def test_equal_totals_share_a_rank_and_the_win():
    assert result(12, 66, 12) == ([1, 3, 1], [1, 3], [2])


def test_everyone_who_reached_the_target_has_lost():
    assert result(65, 66, 80) == ([1, 2, 3], [1], [2, 3])


def test_a_winner_is_never_also_a_loser():
    assert result(70, 67) == ([2, 1], [2], [1])


def test_with_a_round_count_nobody_is_named_a_loser():
    assert result(-3, 90, rounds=2) == ([1, 2], [1], [])


def test_all_who_resigned_share_the_last_rank_whatever_their_totals():
    assert result(0, 30, 66, 5, resigned=[1, 4]) == ([3, 1, 2, 3], [2], [3])


def test_nobody_wins_by_resigning():
    assert result(0, 66, resigned=[1, 2]) == ([1, 1], [], [2])


def test_the_last_event_gives_ranks_winners_and_losers():
    state = ended(70, 9)
    assert game_finished(state, standings(state)).public == {
        "scores": [
            {"seat": 1, "score": 70, "round_score": 0, "rank": 2},
            {"seat": 2, "score": 9, "round_score": 0, "rank": 1},
        ],
        "winners": [2],
        "losers": [1],
    }
