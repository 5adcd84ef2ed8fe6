import json

import pytest

from games import bots
from games.arena import main, match
from games.arena.figures import summarise
from games.bots.hard import search
from games.rules.options import PRESETS
from tests.rules.drawing import table

pytestmark = [pytest.mark.slow, pytest.mark.rehearsal]


@pytest.fixture
def arena(capsys):
    def run(line):
        assert main([*line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def outcomes(report):
    return [(player["win_rate"], player["heads_per_round"]) for player in report["players"]]


def test_hard_beats_normal_beats_random(arena, monkeypatch):
    monkeypatch.setattr(search, "EFFORT", search.EFFORT // 10)
    hard, normal, random = outcomes(arena("hard normal random --games 24 --seed 7"))
    assert hard[0] > normal[0] > random[0]
    assert hard[1] < normal[1] < random[1]


def test_json_has_the_figures_of_each_bot_in_the_order_given(arena):
    report = arena("random normal random --games 6 --seed 3 --preset logic")
    assert (report["preset"], report["games"], report["seed"]) == ("logic", 6, 3)
    assert [player["bot"] for player in report["players"]] == ["random", "normal", "random"]
    assert sum(player["win_rate"] for player in report["players"]) == pytest.approx(1)
    for player in report["players"]:
        assert player["ms_per_move"] > 0
        for figure in ("win_rate", "heads_per_round"):
            low, high = player[f"{figure}_interval"]
            assert low <= player[figure] <= high


def test_the_reported_seed_plays_the_same_games_again(arena):
    line = "hard random --games 1 --preset anniversary"
    first = arena(line)
    assert outcomes(arena(f"{line} --seed {first['seed']}")) == outcomes(first)


def test_another_seed_plays_other_games(arena):
    line = "normal random --games 3 --seed"
    assert outcomes(arena(f"{line} 1")) != outcomes(arena(f"{line} 2"))


def test_names_ignore_case_and_options_go_anywhere(arena):
    typed = arena("--games 2 Normal --preset CLASSIC RANDOM --seed 1")
    assert outcomes(typed) == outcomes(arena("normal random --games 2 --seed 1 --preset classic"))


def test_the_table_goes_to_stdout_and_the_progress_to_stderr(capsys):
    assert main(["normal", "random", "--games", "2", "--seed", "1"]) == 0
    out, err = capsys.readouterr()
    title, header, first, second, _ = out.splitlines()
    assert title == "Preset toma6, 2 games, seed 1"
    assert header.split() == ["bot", "wins", "heads/round", "CPU", "ms/move"]
    assert first.startswith("normal")
    assert second.startswith("random")
    assert "0/2" in err


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("--games 1", "required: BOT"),
        ("hard --games 1", "toma6 is for 2 to 10 bots, not 1"),
        ("random " * 9 + "--games 1 --preset anniversary", "for 2 to 8 bots, not 9"),
        ("hard clever --games 1", "invalid choice: 'clever'"),
        ("hard hard", "required: --games"),
        ("hard hard --games 0", "at least 1, not '0'"),
        ("hard hard --games -3", "at least 1, not '-3'"),
        ("hard hard --games 2.5", "at least 1, not '2.5'"),
        ("hard hard --games 1 --seed x", "--seed: invalid int value: 'x'"),
        ("hard hard --games 1 --preset poker", "invalid choice: 'poker'"),
    ],
)
def test_bad_arguments_are_refused_with_the_reason(line, reason, capsys):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert reason in err


def test_an_interrupted_run_reports_the_games_that_ended(capsys, monkeypatch):
    play = match.play

    def interrupted(levels, rules, seed, game):
        if game == 2:
            raise KeyboardInterrupt
        return play(levels, rules, seed, game)

    monkeypatch.setattr(match, "play", interrupted)
    assert main(["normal", "random", "--games", "50", "--json"]) == 130
    out, err = capsys.readouterr()
    assert json.loads(out)["games"] == 2
    assert "Stopped after 2 of 50 games." in err


def test_every_bot_sits_in_every_seat(monkeypatch):
    seats, choose = set(), bots.choose

    def watched(level, view, events, rng):
        if level == "normal":
            seats.add(view["you"]["seat"])
        return choose(level, view, events, rng)

    monkeypatch.setattr(bots, "choose", watched)
    for game in range(3):
        match.play(["normal", "random", "random"], PRESETS["classic"], 1, game)
    assert seats == {1, 2, 3}


def test_a_shared_win_is_split_evenly():
    end = table("10 | 20 | 30 | 40", "1", "2", "3", scores=[9, 70, 9]).state
    wins = [match.Contestant("random", seat, None).result(end).win for seat in (1, 2, 3)]
    assert wins == [0.5, 0, 0.5]


def test_figures_match_a_worked_example():
    won, lost = match.Result(1, 10, 2, 20, 0.1), match.Result(0, 30, 2, 20, 0.3)
    figures = summarise("hard", [won] * 50 + [lost] * 50)
    assert (figures.win_rate, figures.heads_per_round) == (0.5, 10)
    assert figures.win_rate_interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert figures.heads_per_round_interval == pytest.approx((9.015, 10.985), abs=1e-3)
    assert figures.ms_per_move == pytest.approx(10)
