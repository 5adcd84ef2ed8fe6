import random
from dataclasses import replace

import pytest

from games.rules import engine, forecast, placement, specials
from games.rules.moves import Move
from games.rules.options import PRESETS
from games.rules.state import Phase, Revealed
from tests.rules.drawing import anniversary, table
from tests.rules.play import begin, random_moves


def forecasts(game):
    return forecast.of_options(game.state, game.asks[1])


def outcomes(state, seat, move):
    """Each (row, whether it is taken, heads) that the rules can make of this move, if nobody
    else plays and the player holds no further special."""
    if state.phase == Phase.CHOOSE_CARD:
        state = replace(state, revealed=(Revealed(seat, move.card),))
        rows = placement.possible_rows(state)
        return [_outcome(state, seat, *placement.place(state, row)) for row in rows]
    if state.phase == Phase.CHOOSE_ROW:
        return [_outcome(state, seat, *placement.place(state, state.row(move.row)))]
    after, events = specials.use(state, move)
    if len(after.revealed) < len(state.revealed):
        return [_outcome(state, seat, after, events)]
    rows = placement.possible_rows(after)
    return [_outcome(state, seat, *placement.place(after, row)) for row in rows]


def _outcome(before, seat, after, events):
    told = next(event for event in events if event.type in ("row_taken", "card_placed"))
    charged = after.player(seat).score - before.player(seat).score
    return told.public["row"], told.public.get("reason"), charged


def as_seen_by(state, seat):
    """Without the other hands, and without what anyone sent along with a card."""
    players = (p if p.seat == seat else replace(p, hand=(), specials=()) for p in state.players)
    revealed = (replace(each, row=None, cheapest=False) for each in state.revealed)
    players = state.players if state.phase == Phase.DRAFT else players  # picked in the open
    return replace(state, players=tuple(players), revealed=tuple(revealed))


@pytest.mark.parametrize("preset", PRESETS)
def test_the_forecast_is_what_the_rules_then_do(preset):
    chance, phases, used = random.Random(preset), set(), set()
    for players in (2, 5, 8):
        game = begin(replace(PRESETS[preset], rounds=2), players, chance)
        while state := game.state.phase and game.state:
            seat = chance.choice(engine.asked_seats(state))
            options = engine.options(state, seat)
            told = forecast.of_options(state, seat)
            assert told == forecast.of_options(as_seen_by(state, seat), seat)
            for move, ahead in zip(options, told, strict=True):
                assert ahead == _expected(state, seat, move)
            phases.add(state.phase)
            used |= {move.special for move in options}
            game.step(random_moves(state, chance))
    assert Phase.CHOOSE_ROW in phases
    assert used >= set(specials.SPECIALS) or not PRESETS[preset].specials


def _expected(state, seat, move):
    if state.phase == Phase.DRAFT:
        return {"rows": [], "takes": False, "heads": 0}
    rows, reasons, heads = zip(*outcomes(state, seat, move), strict=True)
    is_open = reasons[0] == "no_fit" and state.phase != Phase.CHOOSE_ROW
    return {"rows": [] if is_open else list(rows), "takes": all(reasons), "heads": min(heads)}


def test_a_card_fits_overfills_or_fits_nowhere():
    game = table("10 12 | 20 21 23 24 25 | 55 | 90", "3 15 30", "60 61 62", spare=0)
    assert forecasts(game) == [
        {"rows": [], "takes": True, "heads": 3},
        {"rows": [1], "takes": False, "heads": 0},
        {"rows": [2], "takes": True, "heads": 8},
    ]


def test_the_plus_is_in_the_price_of_each_row():
    game = anniversary("12 20 55 | 60 | 61 | 62", "5 plus", "70").play(5, 70)
    assert [each["heads"] for each in forecasts(game)] == [1, -3]
    assert forecasts(game.say("plus"))[0] == {"rows": [1], "takes": True, "heads": -3}
    assert game.say(row=1).scores[0] == -3


def test_with_five_rows_the_card_itself_is_in_the_price():
    game = anniversary("12 | 25 | 61 | 62 | 80", "5", "70")
    assert forecasts(game)[0] == {"rows": [], "takes": True, "heads": 3}
    assert forecast.of_card(game.state, 3, game.state.row(2))["heads"] == 3
    assert game.play(Move(card=5, cheapest=True), 70).scores[0] == 3
