"""drf-spectacular's settings."""

DESCRIPTION = """\
The card game 6 nimmt!, in games that can span days.

Get a token from `POST /accounts` or `POST /tokens`, and send it as `Authorization: Bearer TOKEN`.
Every error is a problem document with a stable `code`.

Version 1 only grows. Ignore fields, event types and values that you do not know.
"""

SPECTACULAR = {
    "TITLE": "Take 6 by mail",
    "DESCRIPTION": DESCRIPTION,
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVERS": [{"url": "/"}],
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "PATH_CONVERTER_OVERRIDES": {"id": str, "number": int},
    "GET_LIB_DOC_EXCLUDES": "take6_project.reference.operations.undescribed",
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
        "take6_project.reference.operations.finish",
    ],
}
