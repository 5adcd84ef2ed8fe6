"""The finishing touches to the whole schema."""

import re
from typing import Any

from core.problems import CODES
from take6_project.reference.examples import EXAMPLES
from take6_project.reference.operations import TAGS, Json

KNOWN_VALUES = re.compile(r"Known values: ([\w, ]+)\.$")


def _text(description: str) -> Json:
    return {"type": "string", "description": description}


def finish(result: Json, **generator: Any) -> Json:
    schemas = result["components"]["schemas"]
    schemas |= {"Problem": _problem(), "FieldError": _field_error()}
    for name, examples in EXAMPLES.items():
        schemas[name]["examples"] = examples
    _list_known_values(schemas)
    return result | {"tags": [{"name": tag} for tag in reversed(TAGS)]}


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
