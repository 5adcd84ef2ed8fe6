from collections import Counter

from games.rules.specials import SPECIALS
from tests.rules.drawing import anniversary, dealt


def test_each_player_gets_twelve_cards_and_three_specials_of_the_28():
    players = dealt(8, preset="anniversary").state.players
    assert {(len(player.hand), len(player.specials)) for player in players} == {(12, 3)}
    kinds = Counter(kind for player in players for kind in player.specials)
    assert set(kinds) <= set(SPECIALS)
    assert max(kinds.values()) == 4


def test_a_used_special_is_spent_and_its_twin_is_kept():
    t = anniversary("10 | 20 | 30 | 40", "11 stop stop", "41").play(11, 41)
    assert len(t.offers("stop")) == 4
    assert t.say("stop", row=2).state.player(1).specials == ("stop",)


def test_passing_spends_nothing_and_tells_nothing():
    t = anniversary("10 | 20 | 30 | 40", "11 stop", "41").play(11, 41).say("none")
    assert t.state.player(1).specials == ("stop",)
    assert t.told("special_used") == []


def test_one_special_per_placement():
    t = anniversary("10 | 20 | 30 | 40", "3 stop fifth_row", "41").play(3, 41)
    assert t.say("stop", row=2).asks == ("choose_row", 1)


def test_lasting_effects_and_unused_specials_end_with_the_round():
    t = anniversary("1 2 3 4 6 7 + | [20] | 30 | 40 | 50", "31 plus", "41", spare=0)
    t.play(31, 41).say("none")
    assert (t.state.round, t.scores) == (2, [0, 0])
    assert [(row.limit, row.stopped) for row in t.state.rows] == [(5, False)] * 4
    assert [len(player.specials) for player in t.state.players] == [3, 3]
