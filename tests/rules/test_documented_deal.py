"""The method in docs/fair-deals.md gives the real deals. Nothing here imports the project."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs" / "fair-deals.md").read_text(encoding="utf-8")
(SCRIPT,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def redeal(game):
    # -I and -S keep the project, and every other package, out of the script's reach.
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", SCRIPT],
        input=json.dumps(game),
        capture_output=True,
        text=True,
        check=True,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def load(name):
    return json.loads((HERE / "exports" / f"{name}.json").read_text(encoding="utf-8"))


def deals(game):
    return [
        {
            "rows": [row["cards"] for row in event["rows"]],
            "hands": [own["hand"] for own in event["dealt"]],
            "specials": [own["specials"] for own in event["dealt"]],
        }
        for event in game["events"]
        if event["type"] == "round_started"
    ]


@pytest.mark.parametrize("name", ["toma6", "advanced", "professional", "anniversary"])
def test_the_documented_script_deals_every_round_again(name):
    game = load(name)
    blind = [
        {"type": event["type"]} if event["type"] == "round_started" else event
        for event in game["events"]
    ]
    assert len(deals(game)) == 2
    assert redeal(game | {"events": blind}) == deals(game)


def test_the_samples_cover_kept_rows_whole_and_cut_down():
    assert any(len(row) > 1 for row in deals(load("toma6"))[1]["rows"])
    assert all(len(row) == 1 for row in deals(load("advanced"))[1]["rows"])


def test_the_documented_example_is_what_the_script_deals():
    game = load("toma6") | {"secret": "example", "events": [{"type": "round_started"}]}
    game["commitment"] = re.search(r"commitment is `(\w{64})`", PAGE)[1]
    game["players"] = [{"salt": "ana"}, {"salt": ""}]
    (deal,) = redeal(game)
    for cards in (*deal["hands"], [row[0] for row in deal["rows"]]):
        assert ", ".join(map(str, cards)) in PAGE
