"""No client of a release is broken, and the check would notice if one were."""

import json

import pytest

from take6_project.reference.pages import schema
from tests.compat.breaks import breaks
from tests.compat.releases import Release, for_each_release

GONE = object()
TEXT = {"type": "string"}
GAMES, RULES = "paths|/api/v1/games", "paths|/api/v1/rules"
FEW_ROUTES = ["/api/v1/games", "/api/v1/rules", "/api/v1/games/{game_id}/moves/{step}"]
SCHEMAS = "components|schemas"
GAME, NEW_GAME = f"{SCHEMAS}|Game|properties", f"{SCHEMAS}|NewGame|properties"
SALTED = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Salted"}}}}


@for_each_release
def test_the_schema_breaks_no_client_of_a_release(release):
    assert breaks(release.read("openapi"), json.loads(json.dumps(schema(), default=str))) == []


def breaks_from(place, value):
    """Of one change to a few routes of the first release's schema."""
    old, new = (Release("0.1.0").read("openapi") for _ in range(2))
    for each in (old, new):
        each["paths"] = {path: each["paths"][path] for path in FEW_ROUTES}
    *parents, last = place.split("|")
    node = new
    for key in parents:
        node = node[key]
    if value is GONE:
        del node[last]
    else:
        node[last] = value(node[last]) if callable(value) else value
    return breaks(old, new)


def adding(entry):
    return lambda entries: [*entries, entry]


def query(name, **more):
    return {"in": "query", "name": name, "schema": TEXT, **more}


def with_other_default(parameters):
    next(each for each in parameters if each["name"] == "limit")["schema"]["default"] = 10
    return parameters


def without_first(entries):
    return entries[1:]


@pytest.mark.parametrize(
    ("place", "value", "finding"),
    [
        (RULES, GONE, "GET /api/v1/rules: it is gone"),
        (f"{GAMES}|post", GONE, "POST /api/v1/games: it is gone"),
        (f"{GAMES}|get|operationId", "games", "operationId"),
        (f"{RULES}|get|security", [{"bearer": []}], "another sign-in"),
        ("components|securitySchemes|bearer|scheme", "basic", "way to sign in"),
        (f"{GAMES}|get|parameters", without_first, "query awaiting is gone"),
        (f"{GAMES}|get|parameters", adding(query("a", required=True)), "query a is required"),
        (f"{RULES}|get|requestBody", SALTED | {"required": True}, "a body is now required"),
        (f"{GAMES}|post|requestBody", GONE, "body: application/json is gone"),
        (f"{NEW_GAME}|name", GONE, "body: name is gone"),
        (f"{SCHEMAS}|NewGame|required", adding("name"), "name is required"),
        (f"{NEW_GAME}|seats|type", "string", "body/seats: its type"),
        (f"{NEW_GAME}|seats|minimum", 3, "its minimum"),
        (f"{NEW_GAME}|name|maxLength", 10, "its maxLength"),
        (f"{NEW_GAME}|name|pattern", "^a", "its pattern"),
        (f"{NEW_GAME}|name|enum", ["a"], "its enum"),
        (f"{NEW_GAME}|bots|items|enum", without_first, "body/bots/*: its enum"),
        (f"{NEW_GAME}|seats|multipleOf", 2, "its multipleOf"),
        (f"{SCHEMAS}|RulesInput|properties|rounds|type", "integer", "rules/rounds: its type"),
        (f"{GAMES}|get|parameters", with_other_default, "query limit: its default"),
        (f"{SCHEMAS}|Move|additionalProperties", False, "unknown fields"),
        (f"{GAMES}|post|responses|201", GONE, "201 is gone"),
        (f"{GAMES}|post|responses|202", {"description": ""}, "202 is a new way"),
        (f"{GAMES}|post|responses|201|headers", GONE, "ETag is gone"),
        (f"{GAMES}|post|responses|409|x-problem-codes", ["busy"], "too_many_games is gone"),
        (f"{GAMES}|get|responses|200|content", {}, "application/json is gone"),
        (f"{GAME}|winners", GONE, "200/results/*: winners is gone"),
        (f"{SCHEMAS}|Game|required", without_first, "is required has changed"),
        (f"{GAME}|version|type", "number", "version: its type"),
        (f"{GAME}|name|type", ["string", "null"], "name: its type"),
        (f"{GAME}|rules", lambda rules: {"oneOf": [rules, {"type": "null"}]}, "rules: its type"),
        (f"{GAME}|deadline|format", "date", "its format"),
        (f"{GAME}|status|x-extensible-enum", without_first, "open is gone"),
        (f"{SCHEMAS}|You|properties|hand|items", TEXT, "you/hand/*: its type"),
    ],
)
def test_a_break_is_caught(place, value, finding):
    assert [each for each in breaks_from(place, value) if finding in each]


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths|/api/v1/ladder", {"get": {"operationId": "get_ladder", "responses": {}}}),
        (f"{GAMES}|get|summary", "In other words"),
        (f"{GAMES}|get|security", []),
        (f"{GAMES}|get|parameters", adding(query("a"))),
        (f"{RULES}|get|requestBody", SALTED),
        (f"{NEW_GAME}|ranked", {"type": "boolean"}),
        (f"{SCHEMAS}|NewGame|required", []),
        (f"{NEW_GAME}|seats|maximum", 12),
        (f"{NEW_GAME}|name|type", ["string", "null"]),
        (f"{NEW_GAME}|bots|items|enum", adding("expert")),
        (f"{GAMES}|post|x-other-responses", {"204": {"description": ""}}),
        (f"{GAMES}|post|responses|403", {"description": ""}),
        (f"{GAMES}|post|responses|409|x-problem-codes", adding("busy")),
        (f"{GAME}|ranked", {"type": "boolean"}),
        (f"{GAME}|step|type", "integer"),
        (f"{GAME}|rules", lambda rules: {"allOf": [rules], "description": "Now described."}),
        (f"{GAME}|status|x-extensible-enum", adding("archived")),
    ],
)
def test_an_addition_passes(place, value):
    assert breaks_from(place, value) == []


def test_an_answer_that_a_client_asks_for_must_stay_too():
    old, new = (json.loads(json.dumps(schema(), default=str)) for _ in range(2))
    del new["paths"][FEW_ROUTES[2]]["put"]["x-other-responses"]
    assert breaks(old, new) == [f"PUT {FEW_ROUTES[2]}: 204 is gone"]
