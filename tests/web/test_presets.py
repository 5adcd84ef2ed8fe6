"""Every preset from the new-game form to its replay, with nothing but what the pages offer."""

import random
from unittest import mock

import pytest

from games.actions import creation
from games.rules.options import PRESETS
from games.tables import exports, store
from games.web import frames, results
from tests.games.helpers import events, play_until, start_game, view
from tests.web.tab import Tab

pytestmark = pytest.mark.slow

QUESTIONS = {"logic": {"draft"}, "anniversary": {"choose_special"}}


def answer(tab, rng):
    offers = tab.form("move").offers
    tab.submit("move", **{name: rng.choice(values) for name, values in offers.items()})
    assert tab.status == 200, tab.text


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_played_to_its_end(people, preset):
    tab, rng, asked = Tab(people[0]).open("/games/new"), random.Random(6), set()
    with mock.patch.object(creation.secrets, "token_hex", return_value="6" * 64):
        tab.submit("/games/new", people=0, bots=1, level="random", preset=preset, rounds=1)
    game_id = tab.path.rpartition("/")[2]
    while tab.has_form("move"):
        asked.add(view(game_id)["phase"])
        answer(tab, rng)
    ended = view(game_id)
    assert (ended["status"], ended["rules"]["preset"]) == ("finished", preset)
    assert asked >= {"choose_card", *QUESTIONS.get(preset, ())}
    assert not events(game_id, type="moved_for_player")
    assert tab.has_form("rematch")
    tab.open(f"/games/{game_id}/replay?frame=9999")
    assert "The game is over." in tab.text


@pytest.mark.parametrize("preset", ["logic", "anniversary"])
def test_a_replay_shows_the_table_as_it_was_at_every_step(people, preset):
    game_id = start_game(people, rules={"preset": preset, "rounds": 1 if preset == "logic" else 2})
    tables = {}

    def note(seen):
        if seen["step"] not in tables:
            table = store.read_table(game_id)
            tables[seen["step"]] = (table.state, events(game_id))

    ended = play_until(game_id, note)
    assert len(tables) > 30
    deals = exports.deals(store.read_table(game_id))
    for state, so_far in tables.values():
        frame = frames.after(so_far, deals, 5)
        assert frame.laid_rows() == [row.as_dict() for row in state.rows]
        assert frame.pool == list(state.draft_pool)
        for player in state.players:
            assert frame.hands[player.seat] == list(player.hand)
            assert frame.specials[player.seat] == list(player.specials)
            assert frame.scores.get(player.seat, 0) == player.score
    totals, _round_starts = results.totals_by_turn(3, events(game_id))
    assert totals[-1] == [player["score"] for player in ended["players"]]
