"""A view as an HTTP answer, also to a retry with the same Idempotency-Key."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import parse_etags
from django.utils.translation import get_language
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from core.api.idempotency import once
from core.api.rendering import JSONRenderer
from games.models import Invitation
from games.presentation import plain_text, shapes, views
from games.presentation.views import visible_table
from games.tables.table import Table

IF_NONE_MATCH = OpenApiParameter(
    "If-None-Match",
    str,
    OpenApiParameter.HEADER,
    description="The `ETag` of the copy that I have.",
)
MINIMAL = "return=minimal"
PREFER = OpenApiParameter(
    "Prefer",
    str,
    OpenApiParameter.HEADER,
    description=f"`{MINIMAL}` asks for a 204 instead of the view.",
)
# One of a list, as in RFC 7240: its value may be quoted, and parameters may follow.
_PREFERS_MINIMAL = re.compile(r'(?:^|,)\s*return\s*=\s*("?)minimal\1\s*(?:$|[,;])', re.IGNORECASE)
STORED = OpenApiResponse(description=f"Stored. Only with `Prefer: {MINIMAL}`.")
UNCHANGED = OpenApiResponse(description="The answer with that `ETag` is still the present one.")


class PlainTextRenderer(BaseRenderer):
    media_type = "text/plain"
    format = "txt"

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> str:
        return plain_text.draw(data) if data else ""


class ShowsTheGame(APIView):
    """A route that answers with the view, drawn as text for those who ask."""

    renderer_classes = (JSONRenderer, PlainTextRenderer)


def show(request: Request, table: Table, status: int = 200) -> Response:
    view = views.view_for(table, request.user.pk)
    return unless_known(request, view, _etag(request, view), status)


def show_unless_minimal(request: Request, table: Table) -> HttpResponse:
    """Whoever gets views from the stream has no use for one that is stale at once."""
    if _PREFERS_MINIMAL.search(request.META.get("HTTP_PREFER", "")):
        stored = HttpResponse(status=204, headers={"Preference-Applied": MINIMAL})
        del stored["Content-Type"]
        return stored
    return show(request, table)


def unless_known(request: Request, answer: object, etag: str, status: int = 200) -> Response:
    headers = {"ETag": etag, "Cache-Control": "private, no-cache", "Vary": "Authorization"}
    if request.method in ("GET", "HEAD") and _client_has(request, etag):
        return Response(status=304, headers=headers)
    return Response(answer, status, headers=headers)


def _etag(request: Request, view: shapes.View) -> str:
    """Made from nothing but what this viewer sees, so it can betray nothing else."""
    form = get_language() if isinstance(request.accepted_renderer, PlainTextRenderer) else "json"
    own = json.dumps([view["id"], view["you"], form]).encode()
    return f'"{view["version"]}-{hashlib.sha256(own).hexdigest()[:16]}"'


def _client_has(request: Request, etag: str) -> bool:
    # A proxy that compresses answers marks their tags as weak.
    known = {
        tag.removeprefix("W/") for tag in parse_etags(request.headers.get("If-None-Match", ""))
    }
    return not known.isdisjoint((etag, "*"))


def table_once(request: Request, body: dict[str, Any], create: Callable[[], Table]) -> Table:
    user = signed_in(request)
    return once(
        request, body, create, lambda made: made.game.id, lambda pk: visible_table(pk, user)
    )


def invitation_once(
    request: Request, body: dict[str, Any], create: Callable[[], Invitation]
) -> Invitation:
    return once(
        request, body, create, lambda made: made.pk, lambda pk: get_object_or_404(Invitation, pk=pk)
    )
