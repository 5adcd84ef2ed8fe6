"""Answers as JSON."""

from collections.abc import Mapping
from typing import Any

import orjson
from rest_framework.renderers import BaseRenderer
from rest_framework.utils.encoders import JSONEncoder

# Times, lazy texts and whatever else JSON has no type for are spelt as DRF spells them.
_spell = JSONEncoder().default
_OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATETIME


def to_json(data: Any) -> bytes:
    """On one line, also for a reader that takes Unicode's separators for the end of one."""
    text = orjson.dumps(data, _spell, _OPTIONS)
    if text.isascii():
        return text
    return text.replace("\u2028".encode(), rb"\u2028").replace("\u2029".encode(), rb"\u2029")


class JSONRenderer(BaseRenderer):
    """Writes what DRF's own does, in a fraction of the time."""

    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else to_json(data)
