import gzip
import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from games import verify

SAMPLE = Path(__file__).parent / "exports" / "toma6.json"
TEXT = SAMPLE.read_text(encoding="utf-8")
GAME = json.loads(TEXT)
INDENTED = json.dumps(GAME, indent=2, ensure_ascii=False)


@pytest.fixture
def run(tmp_path, capsys):
    def run(data):
        path = tmp_path / "game.json"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return verify.main([str(path)]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("path", sorted(SAMPLE.parent.iterdir()), ids=lambda path: path.stem)
def test_games_exported_under_version_1_verify_for_ever(path):
    assert verify.main([str(path)]) == 0


def test_a_verified_game_is_summed_up_with_its_commitment(run):
    code, out, err = run(TEXT)
    assert (code, err) == (0, "")
    assert f"finished after {len(GAME['steps'])} steps" in out
    assert GAME["commitment"] in out


RESAVED = {
    "tabs": json.dumps(GAME, indent="\t"),
    "sorted keys": json.dumps(GAME, sort_keys=True),
    "windows line ends": INDENTED.replace("\n", "\r\n") + "\r\n",
    "old mac line ends": INDENTED.replace("\n", "\r"),
    "blank lines around": f"\n\n{INDENTED}\n\n",
    "decomposed accents": unicodedata.normalize("NFD", INDENTED),
    "numbers with a point": re.sub(r'("card": \d+)', r"\1.0", INDENTED),
    **{name: INDENTED.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")},
}


@pytest.mark.parametrize("form", RESAVED)
def test_a_file_saved_another_way_verifies_the_same(run, form):
    assert run(RESAVED[form]) == run(TEXT)


UNREADABLE = {
    "empty": (b"", "is empty"),
    "blank": ("\ufeff \r\n", "is empty"),
    "gzip": (gzip.compress(TEXT.encode()), "not UTF-8"),
    "windows-1252": (INDENTED.encode("cp1252"), "not UTF-8"),
    "zeros": (bytes(64), "as a JSON object"),
    "html": ("<!doctype html><title>Sign in</title>", "as a JSON object"),
    "cut in the middle": (INDENTED[:1000], "cut short"),
    "cut after a brace": (INDENTED[: INDENTED.index("}") + 1], "cut short"),
    "stray comma": (INDENTED.replace(",", ",,", 1), "not valid JSON at line 2"),
    "two games": (TEXT + TEXT, "goes on after the end"),
    "deep": ("[" * 200_000, "nested"),
    "long number": ("9" * 10_000, "number"),
    "list": ("[]", "not an exported game"),
    "api error": ('{"status": 404, "title": "Not found"}', "not an exported game"),
    "repeated key": (INDENTED.replace("{", '{"status": "cancelled",', 1), '"status" twice'),
    "no players": (json.dumps(GAME | {"players": None}), ".players should be a list"),
    "surrogate": (json.dumps(GAME | {"secret": "\ud800"}), "not valid Unicode"),
    "newer": (json.dumps(GAME | {"format_version": 2}), "Update it"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_an_unreadable_file_gets_one_line_that_names_the_cause(run, kind):
    data, cause = UNREADABLE[kind]
    code, out, err = run(data)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_huge_file_is_refused_unparsed(run):
    code, _, err = run(bytes(verify.MAX_BYTES + 1))
    assert code == 2
    assert "over 32 MB" in err


@pytest.mark.parametrize("name", ["missing.json", ""])
def test_a_missing_file_or_a_folder_is_named(tmp_path, capsys, name):
    assert verify.main([str(tmp_path / name)]) == 2
    assert tmp_path.name in capsys.readouterr().err


def test_a_mismatch_is_one_short_line_whatever_the_file_holds(run):
    code, out, err = run(json.dumps(GAME | {"commitment": "\x1b[2J\nVerified" * 1000}))
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert err.startswith("Does not match. Commitment")
    assert "\x1b" not in err
    assert len(err) < 300


def test_it_reads_standard_input_and_needs_no_django():
    program = "import sys, games.verify as v; sys.exit(v.main(['-']) or 'django' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program],
        input=TEXT.encode("utf-16"),
        capture_output=True,
        cwd=SAMPLE.parents[3],
        check=True,
    )
    assert done.stdout.startswith(b"Verified")
