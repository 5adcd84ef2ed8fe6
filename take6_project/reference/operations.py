"""What the schema says beyond the routes' own declarations: errors, headers and examples."""

import json
import re
from itertools import groupby
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent, get_lib_doc_excludes

from core.api.idempotency import HEADER, KEY_REUSED
from core.api.inputs import Input, Text
from core.api.schema import PROBLEM_CODES
from core.problems import CODES, INVALID
from games.api.showing import MINIMAL, PREFER
from take6_project.reference.examples import EXAMPLES

Json = dict[str, Any]

ALWAYS = {"rate_limited", "server_error", "unavailable"}
WITH_TOKEN = {"not_authenticated", "invalid_token"}
WITH_BODY = {"invalid", "body_too_large"}
BY_PARAMETER = {"path": "not_found", "query": "invalid", "header": "invalid"}
SHARED = ALWAYS | WITH_TOKEN | WITH_BODY | {"not_found"}

PATH_PARAMETERS = {
    "game_id": "A game's `id`.",
    "step": "The `step` of the view that the move answers.",
    "seat": "A player's `user_id`, or a seat's number. Only the first is safe to repeat.",
    "code": "A game's `invite_code`.",
    "club_id": "A club's `id`.",
    "member": "A member's `user_id`, or `me`.",
    "season_id": "A season's `id`.",
    "invitation_id": "An invitation's `id`.",
    "message_id": "A message's `id`.",
    "token_id": "An `id` from `GET /tokens`.",
    "user_id": "An account's `id`.",
    "webhook_id": "A webhook's `id`.",
}
# The first that is in the path counts.
TAGS = {
    "Webhooks": "/webhooks",
    "Clubs": "/club",
    "Links": "/links",
    "Invitations": "/invit",
    "Reports": "/reports|/moderation",
    "Talk": "/messages|/nudges|/unread",
    "Players": "/users/|/opponents|/leaderboard|/ratings",
    "Play": "/moves|/queue|/resignation",
    "Seats": "/seats|/bots|/start",
    "Sync": "/stream|/events|/push",
    "Games": "/games|/lobby|/quick-matches",
    "Reference": "/rules|/schema",
    "Account": "/me|/email",
    "Sign-in": "",
}

KNOWN_VALUES = re.compile(r"Known values: ([\w, ]+)\.$")


def _header(description: str, type_: str = "string") -> Json:
    return {"description": description, "schema": {"type": type_}}


GAME = {"$ref": "#/components/schemas/Game"}
ETAG = {"ETag": _header("Send it as `If-None-Match` when you read this again.")}
APPLIED = {"Preference-Applied": _header(f"`{MINIMAL}`.")}
RETRY_AFTER = {"Retry-After": _header("Seconds to wait.", "integer")}
PROBLEM_HEADERS = {
    401: {"WWW-Authenticate": _header("`Bearer`.")},
    429: RETRY_AFTER,
    503: RETRY_AFTER,
}
SUCCESSES = {"200": "Done.", "201": "Created.", "202": "Queued.", "204": "Done."}


class Operation(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Json | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        summary, *rest = re.split(r"(?<=\.)\s", operation["description"], maxsplit=1)
        operation["summary"] = summary.removesuffix(".")
        operation["description"] = rest[0].strip() if rest else summary
        if not any(operation.get("security", ())):
            operation["security"] = []
        for parameter in operation.get("parameters", ()):
            if parameter["in"] == "path":
                parameter["description"] = PATH_PARAMETERS[parameter["name"]]
            if parameter["name"] == "cursor":
                _take_any_next_cursor(parameter["schema"])
        for status, answer in operation["responses"].items():
            _describe_success(status, answer, has_etag="304" in operation["responses"])
        if any(each["name"] == PREFER.name for each in operation.get("parameters", ())):
            # Listed beside the 200, it would make generated clients return a game or nothing.
            minimal = operation["responses"].pop("204") | {"headers": APPLIED}
            operation["x-other-responses"] = {"204": minimal}
        codes = set(operation.pop(PROBLEM_CODES)) | _implied_codes(operation)
        operation["responses"] |= self._problem_answers(codes)
        return operation

    def get_tags(self) -> list[str]:
        return [next(tag for tag, pattern in TAGS.items() if re.search(pattern, self.path))]

    def _problem_answers(self, codes: set[str]) -> Json:
        ordered = sorted(codes, key=lambda code: (CODES[code].status, code))
        by_status = groupby(ordered, lambda code: CODES[code].status)
        return {str(status): self._problem_answer(status, list(each)) for status, each in by_status}

    def _problem_answer(self, status: int, codes: list[str]) -> Json:
        problem: Json = {"schema": {"$ref": "#/components/schemas/Problem"}}
        if codes[0] != INVALID.code:  # which is the schema's own example
            problem["example"] = CODES[codes[0]]().as_dict()
        answer = {
            "description": "\n".join(f"- `{code}`: {CODES[code].title}" for code in codes),
            PROBLEM_CODES: codes,
            "content": {"application/problem+json": problem},
        } | ({"headers": PROBLEM_HEADERS[status]} if status in PROBLEM_HEADERS else {})
        if not SHARED.issuperset(codes):
            return answer
        name = "_or_".join(codes)
        shared = ResolvedComponent(name, "responses", answer, name)  # type: ignore[no-untyped-call]
        self.registry.register_on_missing(shared)
        return shared.ref

    def _map_serializer(self, serializer: Any, *args: Any, **kwargs: Any) -> Json:
        schema: Json = super()._map_serializer(serializer, *args, **kwargs)  # type: ignore[no-untyped-call]
        if isinstance(serializer, Input):
            schema["additionalProperties"] = False
            for name, field in serializer.fields.items():
                if isinstance(field, Text) and not field.allow_blank:
                    schema["properties"][name].setdefault("minLength", 1)
        return schema


def undescribed() -> list[type]:
    """Base classes, whose docstrings would pass for those of their subclasses."""
    return [*get_lib_doc_excludes(), Input]  # type: ignore[no-untyped-call]


def _take_any_next_cursor(cursor: Json) -> None:
    """A page's `next_cursor` is text or null, even where the cursor is a number."""
    cursor["type"] = list(dict.fromkeys([cursor["type"], "string", "null"]))


def _describe_success(status: str, answer: Json, has_etag: bool) -> None:
    if answer["description"] in ("", "No response body"):
        answer["description"] = SUCCESSES[status]
    content = answer.get("content", {})
    if "text/plain" in content:
        content["text/plain"] = {"schema": {"type": "string", "description": "The table, drawn."}}
        # Listed beside the JSON, it would make generated clients return a game or a string.
        if len(content) > 1:
            answer["x-other-content"] = {"text/plain": content.pop("text/plain")}
    if content.get("application/json", {}).get("schema") == GAME or has_etag:
        answer["headers"] = ETAG


def _implied_codes(operation: Json) -> set[str]:
    parameters = operation.get("parameters", ())
    codes = ALWAYS | {BY_PARAMETER[parameter["in"]] for parameter in parameters}
    codes |= {KEY_REUSED.code for parameter in parameters if parameter["name"] == HEADER}
    codes |= WITH_TOKEN if operation["security"] else set()
    return codes | (WITH_BODY if "requestBody" in operation else set())


def _text(description: str) -> Json:
    return {"type": "string", "description": description}


def finish(result: Json, **generator: Any) -> Json:
    schemas = result["components"]["schemas"]
    schemas |= {"Problem": _problem(), "FieldError": _field_error()}
    for name, examples in EXAMPLES.items():
        schemas[name]["examples"] = examples
    _list_known_values(schemas)
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            if "default" in field:
                _tell_default_in_words(field)
    return result | {"tags": [{"name": tag} for tag in reversed(TAGS)]}


def _tell_default_in_words(field: Json) -> None:
    """Generators take a field with a `default` to be always there, and so make callers send it."""
    default = field["x-default"] = field.pop("default")
    shown = f"`{default}`" if isinstance(default, str) else json.dumps(default)
    field["description"] = f"{field.get('description', '')} {shown} by default.".strip()


def _problem() -> Json:
    return {
        "type": "object",
        "description": "An error, as in RFC 9457. Act on its `code`, or else on its `status`.",
        "properties": {
            "type": _text("The path of a page about this code."),
            "title": _text("The same for every use of this code."),
            "status": {"type": "integer"},
            "code": _text(f"Known values: {', '.join(sorted(CODES))}."),
            "detail": _text("A sentence to show, in the language of `Accept-Language`."),
            "errors": {"type": "array", "items": {"$ref": "#/components/schemas/FieldError"}},
        },
        "required": ["type", "title", "status", "code", "detail"],
    }


def _field_error() -> Json:
    return {
        "type": "object",
        "properties": {
            "pointer": _text("A JSON pointer into the body or query; empty for all of it."),
            "code": _text("Such as `required`, `invalid`, `unknown_field` or `max_length`."),
            "detail": _text("A sentence to show beside the field."),
        },
        "required": ["pointer", "code", "detail"],
    }


def _list_known_values(node: Json) -> None:
    """Also for tools: `x-extensible-enum` is an `enum` that may grow."""
    for child in node.values():
        if isinstance(child, dict):
            _list_known_values(child)
    if node.get("type") and (found := KNOWN_VALUES.search(str(node.get("description")))):
        node["x-extensible-enum"] = found[1].split(", ")
