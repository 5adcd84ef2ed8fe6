import pytest

from games.rules.errors import UnplayableRules
from games.rules.options import PRESETS, make_rules

TOMA6 = {
    "deck": "full",
    "between_rounds": "keep_rows",
    "target": 66,
    "rounds": None,
    "row_limit": 5,
    "deal": "random",
    "placement": "right",
    "specials": False,
}
FRESH = {"between_rounds": "fresh_rows"}
DIFFERENCES = {
    "toma6": {},
    "advanced": {"deck": "tight"},
    "classic": FRESH,
    "logic": FRESH | {"deck": "tight", "deal": "draft", "rounds": 2},
    "professional": FRESH | {"placement": "both_ends"},
    "anniversary": FRESH | {"specials": True, "rounds": 2},
}


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_has_its_published_options(preset):
    assert make_rules(4, preset).as_dict() == {"preset": preset} | TOMA6 | DIFFERENCES[preset]


def test_the_default_is_toma6():
    assert make_rules(4).preset == "toma6"


def test_options_override_a_preset():
    rules = make_rules(10, "logic", rounds=None, target=500, placement="both_ends")
    assert (rules.rounds, rules.target, rules.placement) == (None, 500, "both_ends")
    assert rules.deal == "draft"


@pytest.mark.parametrize(
    ("seats", "options", "blamed", "reason"),
    [
        (4, {"deal": "draft"}, "deck", "draft, set deck=tight, between_rounds=fresh_rows."),
        (4, {"preset": "logic", "deck": "full"}, "deck", "draft, set deck=tight."),
        (4, {"preset": "advanced", "deal": "draft"}, "between_rounds", "fresh_rows"),
        (4, {"specials": True}, "between_rounds", "specials, set between_rounds=fresh_rows."),
        (4, {"preset": "anniversary", "deck": "tight"}, "deck", "deck=full"),
        (4, {"preset": "logic", "specials": True}, "deck", "deck=full, deal=random"),
        (4, {"preset": "professional", "specials": True}, "placement", "placement=right"),
        (9, {"preset": "anniversary"}, "seats", "8 seats"),
        (1, {}, "seats", "from 2 to 10"),
        (11, {}, "seats", "from 2 to 10"),
        (4, {"preset": "poker"}, "preset", "toma6, advanced"),
        (4, {"preset": ["toma6"]}, "preset", "toma6, advanced"),
        (4, {"deck": "half"}, "deck", "full, tight"),
        (4, {"target": 0}, "target", "from 1 to 500"),
        (4, {"target": 501}, "target", "from 1 to 500"),
        (4, {"target": None}, "target", "whole number"),
        (4, {"target": True}, "target", "whole number"),
        (4, {"rounds": 0}, "rounds", "from 1 to 20"),
        (4, {"rounds": 21}, "rounds", "from 1 to 20"),
        (4, {"row_limit": 2}, "row_limit", "from 3 to 7"),
        (4, {"row_limit": 8}, "row_limit", "from 3 to 7"),
        (4, {"specials": "no"}, "specials", "true or false"),
        (4, {"jokers": 2}, "jokers", "no such option"),
    ],
)
def test_unplayable_rules_are_refused_with_the_reason(seats, options, blamed, reason):
    with pytest.raises(UnplayableRules) as refusal:
        make_rules(seats, **options)
    assert refusal.value.option == blamed
    assert reason in str(refusal.value)
