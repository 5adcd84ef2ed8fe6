"""How the API's routes read requests, pick a format and turn refusals into answers."""

import codecs
import io
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.core.exceptions import SuspiciousOperation
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.http import Http404, HttpResponse, QueryDict
from django.http.multipartparser import MultiPartParser, MultiPartParserError
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from core import problems
from core.api.inputs import Input, field_errors
from core.problems import BODY_TOO_LARGE, INVALID, Problem
from core.responses import problem_response

MAX_BODY_BYTES = 64 * 1024


def read_body(request: Request, shape: type[Input]) -> dict[str, Any]:
    return shape.read(request.data)


def read_query(request: Request, shape: type[Input]) -> dict[str, Any]:
    """An empty parameter counts as absent, so a client can always send `?cursor=`."""
    query = {name: value for name, value in flat(request.GET).items() if value != ""}
    if query.get("cursor") == "null":  # how some generated clients write a null
        del query["cursor"]
    return shape.read(query)


def body_too_large(limit: int) -> Problem:
    return BODY_TOO_LARGE(_("A body may have at most %(limit)s bytes.") % {"limit": limit})


class LenientNegotiation(DefaultContentNegotiation):
    """The one parser reads any body, and JSON answers whoever asks for something unknown."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        offered = {renderer.media_type: renderer for renderer in renderers}
        media_type = next(iter(offered))
        # Some HTTP libraries list text/plain beside JSON in every request.
        accepted = request._request.META.get("HTTP_ACCEPT", "")
        if len(offered) > 1 and "text/" in accepted.lower() and "json" not in accepted:
            media_type = request._request.get_preferred_type(list(offered)) or media_type
        return offered[media_type], media_type


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """Anything else is a crash, which Django logs and hands to `responses.server_error`."""
    if context["request"].method == "OPTIONS":
        return HttpResponse(status=204)  # for anyone; DRF adds the Allow header
    problem = _as_problem(error, context["request"])
    return problem_response(problem) if problem else None


def _as_problem(error: Exception, request: Request) -> Problem | None:
    match error:
        case Problem():
            return error
        case exceptions.ValidationError():
            return problems.INVALID.in_fields(list(field_errors(error.detail)))
        case exceptions.NotAuthenticated():
            return problems.NOT_AUTHENTICATED()
        case exceptions.PermissionDenied():
            return problems.FORBIDDEN()
        case exceptions.MethodNotAllowed():
            detail = _("This route does not take %(method)s: see the Allow header.")
            return problems.METHOD_NOT_ALLOWED(detail % {"method": request.method})
        case Http404():
            return problems.NOT_FOUND()
    return None


class BodyParser(BaseParser):
    """JSON or a flat form. A body that starts with `{` is JSON, whatever curl labels it."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        raw, label = stream.read(MAX_BODY_BYTES + 1), (media_type or "").lower()
        if len(raw) > MAX_BODY_BYTES:
            raise body_too_large(MAX_BODY_BYTES)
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
        return raw.decode("utf-16") if is_utf16 else raw.removeprefix(codecs.BOM_UTF8).decode()
    except UnicodeDecodeError as error:
        detail = _("The body is not UTF-8 text: see byte %(byte)s.") % {"byte": error.start + 1}
        raise INVALID(detail) from None


def _read_json(text: str) -> Any:
    try:
        return _DECODER.decode(text)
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


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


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
