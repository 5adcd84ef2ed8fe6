"""What can be wrong with an export, said in one line."""

import json

LONGEST_QUOTE = 120


class BadExport(ValueError):
    """The file is damaged, or is not an export that this version can read."""


class Mismatch(ValueError):
    """The file is readable, but it is not the game that its secret and decisions give."""


class _Absent:
    pass


ABSENT = _Absent()


def quoted(value: object) -> str:
    """A value from the file, short and with nothing in it that a terminal would obey."""
    if value is ABSENT:
        return "nothing"
    text = ""
    for piece in json.JSONEncoder().iterencode(value):
        text += piece
        if len(text) > LONGEST_QUOTE:
            return text[:LONGEST_QUOTE] + "..."
    return text


def expect(where: str, expected: object, found: object) -> None:
    """Raise Mismatch for the first part of `found` that differs."""
    if isinstance(expected, dict) and isinstance(found, dict):
        for key, value in expected.items():
            expect(f"{where}, {key}", value, found.get(key, ABSENT))
        for key in sorted(found.keys() - expected.keys()):
            expect(f"{where}, {quoted(key)}", ABSENT, found[key])
    elif isinstance(expected, list) and isinstance(found, list) and _are_entries(expected, found):
        for entry, other in zip(expected, found, strict=True):
            label = "seat" if "seat" in entry else "row"
            expect(f"{where}, {label} {entry[label]}", entry, other)
    elif not _same(expected, found):
        raise Mismatch(f"{where}: expected {quoted(expected)}, found {quoted(found)}.")


def _are_entries(expected: list[object], found: list[object]) -> bool:
    """Two equally long lists about seats or rows, which are best compared one by one."""
    return len(expected) == len(found) and all(isinstance(entry, dict) for entry in expected)


def _same(expected: object, found: object) -> bool:
    if isinstance(expected, list) and isinstance(found, list):
        return len(expected) == len(found) and all(map(_same, expected, found))
    # To Python, true equals 1.
    return type(expected) is type(found) and expected == found
