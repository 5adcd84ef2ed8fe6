"""`take6 verify FILE`: check an exported game. It needs no database, so it imports no Django."""

import argparse
import json
import sys
from collections.abc import Sequence
from typing import Any

from games.rules.findings import BadExport, Mismatch, quoted
from games.rules.replay import replay

MAX_MEGABYTES = 32
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024

MATCHES, DIFFERS, UNREADABLE = 0, 1, 2


def main(argv: Sequence[str] | None = None) -> int:
    """`argv` is what follows `take6 verify`."""
    parser = argparse.ArgumentParser(
        prog="take6 verify",
        description="Check an exported game's commitment, deal it again and replay it.",
        epilog="Exits with 0 if all of it matches, 1 if not, and 2 if the file cannot be read.",
    )
    parser.add_argument("file", metavar="FILE", help="the export, or - for standard input")
    path = parser.parse_args(argv).file
    try:
        export = _parse(_read(path))
        replay(export)
    except BadExport as error:
        print(f"Cannot verify. {error}", file=sys.stderr)
        return UNREADABLE
    except Mismatch as error:
        print(f"Does not match. {error}", file=sys.stderr)
        return DIFFERS
    print(_summary(export))
    return MATCHES


def _read(path: str) -> bytes:
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadExport(f"{path!r}: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise BadExport(f"The file is over {MAX_MEGABYTES} MB, far more than any game takes.")
    return data


def _decode(data: bytes) -> str:
    try:
        # UTF-8, UTF-16 or UTF-32, with or without a byte-order mark.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        message = "The file is not UTF-8 or UTF-16 text. Download it again, or save it as UTF-8."
        raise BadExport(message) from error
    if not text.strip():
        raise BadExport("The file is empty.")
    return text


def _parse(data: bytes) -> Any:
    text = _decode(data)
    try:
        return json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        raise BadExport(_json_fault(text, error)) from error
    except RecursionError as error:
        raise BadExport("This is not an exported game: it is nested far too deeply.") from error
    except BadExport:
        raise
    except ValueError as error:
        raise BadExport("This is not an exported game: a number in it is far too long.") from error


def _json_fault(text: str, error: json.JSONDecodeError) -> str:
    if not text.lstrip().startswith("{"):
        return "This is not an exported game: it does not start as a JSON object."
    place = f"line {error.lineno}, column {error.colno}"
    if error.msg == "Extra data":
        return f"The file goes on after the end of the export, at {place}."
    if error.pos >= len(text.rstrip()) or not text.rstrip().endswith("}"):
        return f"The file is cut short at {place}. Download it again."
    return f"The file is not valid JSON at {place}."


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A person reads the first of two equal keys and a parser the last, so allow only one."""
    fields = {}
    for key, value in pairs:
        if key in fields:
            raise BadExport(f"The export is damaged: one object has {quoted(key)} twice.")
        fields[key] = value
    return fields


def _number(text: str) -> int | float:
    """Some programs write every number back as 7.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _summary(export: dict[str, Any]) -> str:
    scores = ", ".join(str(player["score"]) for player in export["players"]) or "none"
    return (
        f"Verified game {quoted(export['id'])}: {export['status']} after {len(export['steps'])}"
        f" steps, heads by seat {scores}.\n"
        f"Commitment {export['commitment']}: compare it with the one shown before the deal."
    )
