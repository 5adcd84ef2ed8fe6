import copy
import json
from collections import defaultdict

import pytest

from games.rules import export_format
from games.rules.options import PRESETS, make_rules
from games.rules.replay import BadExport, Mismatch, replay
from games.rules.shuffle import commitment
from games.rules.specials import SPECIALS
from games.rules.state import Event
from tests.rules.play import export, play

pytestmark = pytest.mark.slow

# What the deal and the decisions say nothing about. docs/fair-deals.md lists the same.
LABELS = {"id", "name", "bot"}
OTHER_WORDS = {"special": [*SPECIALS, "none"], "status": ["finished", "cancelled", "active"]}


def short(preset="classic", players=3, stop_after=500, resigned=(), **options):
    rules = make_rules(players, preset, **{"rounds": 1} | options)
    return export(play(rules, players, stop_after=stop_after), resigned)


def places(value):
    """Every (container, key) inside a JSON value."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def others(key, value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1]
    return [word for word in OTHER_WORDS.get(key, [f"{value}x"]) if word != value]


def fails(document):
    try:
        replay(document)
    except (Mismatch, BadExport):
        return True
    return False


def passes_with(document, container, key, value):
    kept, container[key] = container[key], value
    passed = not fails(document)
    container[key] = kept
    return passed


def decisions(document, by):
    return [d for step in document["steps"] for d in step["decisions"] if d["by"] == by]


def message(document):
    with pytest.raises(Mismatch) as mismatch:
        replay(document)
    return str(mismatch.value)


SAMPLES = {
    "resigned": short("advanced", 2, resigned=[2]),
    "draft": short("logic", 2),
    "both ends": short("professional", 2),
    "specials": short("anniversary", 2),
    "cancelled": short(stop_after=4),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_changing_any_value_but_a_label_fails(name):
    document = SAMPLES[name]
    assert not fails(document)
    unnoticed = {
        key
        for container, key in places(document)
        if not isinstance(container[key], dict | list) and container is not document["rules"]
        for other in others(key, container[key])
        if passes_with(document, container, key, other)
    }
    # A draft is never shuffled, so its salts decide nothing.
    assert unnoticed == LABELS | ({"salt"} if name == "draft" else set())


def test_dropping_any_part_fails():
    document = short("anniversary", 2)
    for container, key in list(places(document)):
        kept = copy.copy(container)
        del container[key]
        assert fails(document), (key, kept)
        container.clear()
        container.update(kept) if isinstance(kept, dict) else container.extend(kept)
    assert not fails(document)


def test_a_value_of_another_type_fails_with_a_message_and_never_crashes():
    document = short("anniversary", 2, stop_after=2, resigned=[1])
    for container, key in list(places(document)):
        for other in (None, True, -1, 1.5, "\ud800", [[]], {"seat": {}}):
            if type(other) is not type(container[key]):
                assert not passes_with(document, container, key, other) or key == "rounds", key


@pytest.mark.parametrize("part", ["steps", "events", "players"])
def test_a_repeated_entry_fails(part):
    document = short(resigned=[1])
    for index, entry in enumerate(document[part]):
        doubled = [*document[part][:index], entry, *document[part][index:]]
        assert fails(document | {part: doubled})


@pytest.mark.parametrize(
    "change",
    [
        {"deck": "tight"},
        {"between_rounds": "keep_rows"},
        {"rounds": 1},
        {"rounds": 3},
        {"rounds": None, "target": 500},
        {"row_limit": 4},
        {"placement": "both_ends"},
        {"specials": True},
        {"deal": "draft"},
    ],
    ids=str,
)
def test_other_rules_fail(change):
    document = short(rounds=2)
    assert fails(document | {"rules": document["rules"] | change})


def test_another_secret_fails_even_with_its_own_commitment():
    document = short() | {"secret": "other"}
    assert message(document).startswith("Commitment")
    assert message(document | {"commitment": commitment("other")}).startswith("First deal")


def test_a_changed_score_is_named_with_its_seat():
    document = short()
    true = document["players"][1]["score"]
    document["players"][1]["score"] = 999
    assert message(document) == f"Seat 2, score: expected {true}, found 999."


def test_another_legal_card_is_named_with_its_step():
    document = short()
    first = document["steps"][0]["decisions"][0]
    first["card"] = next(c for c in document["events"][0]["dealt"][0]["hand"] if c != first["card"])
    assert message(document).startswith("Step 1, cards_revealed, revealed, seat ")


def test_a_card_that_was_not_in_the_hand_is_named_with_its_step_and_seat():
    document = short()
    document["steps"][0]["decisions"][2]["card"] = 105
    assert message(document).startswith('Step 1, seat 3: found the move {"card": 105}, expected')


@pytest.mark.parametrize(
    ("by", "impossible"),
    [
        ("player", ["move", "forced", "in_advance", "auto_row", "ask_specials"]),
        ("forced", ["player", "queue", "timeout", "in_advance", "auto_row", "ask_specials"]),
        ("in_advance", ["player", "bot", "forced", "ask_specials"]),
        ("auto_row", ["player", "staff", "forced", "ask_specials"]),
        ("ask_specials", ["player", "autopilot", "forced", "in_advance", "auto_row"]),
    ],
)
def test_a_decision_cannot_have_been_made_in_an_impossible_way(by, impossible):
    document = short("anniversary", 8, rounds=2)
    assert decisions(document, by)
    for decision in decisions(document, by)[:6]:
        assert not any(passes_with(document, decision, "by", other) for other in impossible)


def test_anyone_can_answer_a_step_but_a_queue_holds_only_cards():
    document = SAMPLES["specials"]
    for decision in decisions(document, "player")[:12]:
        for by in ("bot", "timeout", "autopilot", "staff"):
            assert passes_with(document, decision, "by", by)
    for decision in decisions(document, "player"):
        is_card = set(decision) == {"seat", "by", "card"}
        assert passes_with(document, decision, "by", "queue") == is_card


def test_auto_row_cannot_have_taken_a_dearer_row():
    document = short(players=10, rounds=2)
    named = decisions(document, "in_advance")
    assert {passes_with(document, each, "by", "auto_row") for each in named} == {True, False}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_cancelled_at_any_step_replays_to_its_last_position(preset):
    for steps in range(0, 30, 3):
        game = play(PRESETS[preset], 4, stop_after=steps)
        state = replay(export(game))
        assert (state.players, state.rows) == (game.state.players, game.state.rows)
        assert state.phase == game.state.phase


def test_a_running_game_replays():
    document = short(stop_after=4)
    assert replay(document | {"status": "active", "events": document["events"][:-1]}).turn > 1


@pytest.mark.parametrize("seated", [0, 1, 3])
def test_a_game_cancelled_before_its_start_has_no_position(seated):
    document = short(stop_after=0)
    document |= {"events": document["events"][-1:], "players": document["players"][:seated]}
    assert replay(document) is None
    assert fails(document | {"status": "finished"})
    assert fails(document | {"secret": "other"})


def test_a_finished_game_cannot_be_cut_short():
    document = short(stop_after=4)
    cut = document | {"status": "finished", "events": document["events"][:-1]}
    assert "stops before the game's end" in message(cut)


@pytest.mark.parametrize("field", ["format_version", "rules_version"])
def test_a_newer_export_asks_for_a_newer_program(field):
    with pytest.raises(BadExport, match=f"{field} 2; this take6 reads 1"):
        replay(short() | {field: 2})


def test_each_field_has_one_type_throughout():
    types = defaultdict(set)
    for container, key in places(list(SAMPLES.values())):
        if isinstance(container, dict) and container[key] is not None:
            types[key].add(type(container[key]))
    # The option under `rules`, and the list under `dealt`.
    assert {key for key, found in types.items() if len(found) > 1} == {"specials"}


def test_an_event_that_was_stored_as_json_is_written_the_same():
    dealt = play(PRESETS["classic"], 10, stop_after=0).events[0]
    stored = json.loads(json.dumps(dealt.private, sort_keys=True))
    assert export_format.written(Event(dealt.type, dealt.public, stored)) == export_format.written(
        dealt
    )
