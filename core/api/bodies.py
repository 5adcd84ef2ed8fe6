"""Reading a request body as people really send it."""

import codecs
import io
import json
from collections import Counter
from collections.abc import Mapping
from typing import IO, Any

from django.core.exceptions import SuspiciousOperation
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.http import QueryDict
from django.http.multipartparser import MultiPartParser, MultiPartParserError
from django.utils.translation import gettext as _
from rest_framework.parsers import JSONParser

from core.problems import BODY_TOO_LARGE, INVALID

MAX_BODY_BYTES = 64 * 1024


class BodyParser(JSONParser):
    """JSON or a flat form. A body that starts with `{` is JSON, whatever curl labels it."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        raw, label = stream.read(MAX_BODY_BYTES + 1), (media_type or "").lower()
        if len(raw) > MAX_BODY_BYTES:
            detail = _("A body may have at most %(limit)s bytes.") % {"limit": MAX_BODY_BYTES}
            raise BODY_TOO_LARGE(detail)
        if label.startswith("multipart/form-data"):
            return _read_multipart(raw, media_type or "")
        text = _decode(raw).strip()
        if not text:
            return {}
        # No form has a brace in its first name: that is JSON behind a comment or a fence.
        if text.startswith("[") or "{" in text.partition("=")[0] or "json" in label:
            return _read_json(text)
        return _read_form(text)


def flat(form: QueryDict) -> dict[str, Any]:
    """A form or query string as JSON would have it: a repeated name is a list."""
    return {name: values[0] if len(values) == 1 else values for name, values in form.lists()}


def _decode(raw: bytes) -> str:
    # Windows PowerShell saves UTF-16, and Notepad may add a byte-order mark.
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return raw.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        detail = _("The body is not UTF-8 text: see byte %(byte)s.") % {"byte": error.start + 1}
        raise INVALID(detail) from None


def _read_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        detail = _("The body is not valid JSON: %(reason)s.") % {"reason": error}
    except RecursionError:
        detail = _("The body is nested too deeply.")
    except ValueError:
        detail = _("The body holds a number with too many digits.")
    raise INVALID(detail)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((name, _count),) = Counter(name for name, _value in pairs).most_common(1)
        raise INVALID.at(f"/{name}", _("This field is given twice."), "repeated")
    return fields


def _read_form(text: str) -> dict[str, Any]:
    try:
        return flat(QueryDict(text))
    except SuspiciousOperation:
        raise INVALID(_("The form has too many fields.")) from None


def _read_multipart(raw: bytes, content_type: str) -> dict[str, Any]:
    meta = {"CONTENT_TYPE": content_type, "CONTENT_LENGTH": len(raw)}
    try:
        form, files = MultiPartParser(meta, io.BytesIO(raw), [MemoryFileUploadHandler()]).parse()
    except (MultiPartParserError, SuspiciousOperation):
        raise INVALID(_("The multipart form is broken.")) from None
    for name in files:
        raise INVALID.at(f"/{name}", _("Send a value, not a file."))
    return flat(form)
