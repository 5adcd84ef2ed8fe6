"""Whether a value has the form of an export, so that a replay can rely on it."""

from typing import Any

from games.rules.errors import UnplayableRules
from games.rules.export_format import FORMAT, FORMAT_VERSION
from games.rules.findings import ABSENT, BadExport, quoted
from games.rules.options import MIN_SEATS, RULES_VERSION, Rules, make_rules

STATUSES = ("finished", "cancelled", "active", "paused")

NULL, LEFT_OUT = type(None), type(ABSENT)
KINDS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}

# A shape is a type, a tuple of types (any of them), a dict of shapes or a list of one shape.
RULES = {
    "preset": str,
    "deck": str,
    "between_rounds": str,
    "target": int,
    "rounds": (int, NULL),
    "row_limit": int,
    "deal": str,
    "placement": str,
    "specials": bool,
}
PLAYER = {
    "seat": int,
    "name": str,
    "bot": (str, NULL),
    "salt": str,
    "resigned": bool,
    "score": int,
    "rank": (int, NULL),
}
DECISION = {
    "seat": int,
    "by": str,
    "special": (str, LEFT_OUT),
    "card": (int, LEFT_OUT),
    "row": (int, LEFT_OUT),
}
EXPORT = {
    "id": str,
    "name": str,
    "status": str,
    "rules": RULES,
    "secret": str,
    "commitment": str,
    "players": [PLAYER],
    "steps": [{"step": int, "decisions": [DECISION]}],
    "events": [{"type": str}],
}


def check_shape(export: Any) -> None:
    if not isinstance(export, dict) or export.get("format") != FORMAT:
        raise BadExport(f'This is not an exported game: it has no "format": "{FORMAT}".')
    _check_version(export, "format_version", FORMAT_VERSION)
    _check_version(export, "rules_version", RULES_VERSION)
    _check(export, EXPORT, "")
    if export["status"] not in STATUSES:
        raise BadExport(f"The export is damaged: there is no status {quoted(export['status'])}.")


def read_rules(export: dict[str, Any]) -> Rules:
    # A game can be cancelled with one seat taken, or none.
    seats = max(len(export["players"]), MIN_SEATS)
    try:
        return make_rules(seats, **{option: export["rules"][option] for option in RULES})
    except UnplayableRules as error:
        raise BadExport(f"The export's rules cannot be played: {error}") from error


def _check_version(export: dict[str, Any], field: str, newest: int) -> None:
    _check(export, {field: int}, "")
    version = quoted(export[field])
    if export[field] > newest:
        raise BadExport(f"The export has {field} {version}; this take6 reads {newest}. Update it.")
    if export[field] < 1:
        raise BadExport(f"The export is damaged: there is no {field} {version}.")


def _check(value: Any, shape: Any, path: str) -> None:
    if isinstance(shape, dict):
        _check_type(value, (dict,), path)
        for key, inner in shape.items():
            _check(value.get(key, ABSENT), inner, f"{path}.{key}")
    elif isinstance(shape, list):
        _check_type(value, (list,), path)
        for index, item in enumerate(value):
            _check(item, shape[0], f"{path}[{index}]")
    else:
        _check_type(value, shape if isinstance(shape, tuple) else (shape,), path)


def _check_type(value: object, types: tuple[type, ...], path: str) -> None:
    if type(value) not in types:
        wanted = KINDS[types[0]]
        raise BadExport(f"The export is damaged: {path} should be {wanted}, found {quoted(value)}.")
    if isinstance(value, str) and any("\ud800" <= letter <= "\udfff" for letter in value):
        raise BadExport(f"The export is damaged: {path} is not valid Unicode.")
