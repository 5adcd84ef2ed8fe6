"""The schema, the interactive reference, and a page for each error code."""

import threading
from functools import cache

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.sessions import OpenView
from core.api.schema import route
from core.middleware import CONTENT_SECURITY_POLICY
from core.problems import CODES, NOT_FOUND
from take6_project.reference.operations import Json

# The generator keeps its state on objects that all threads share.
_generating = threading.Lock()


@cache
def schema() -> Json:
    with _generating, translation.override("en"):
        document: Json = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return document


class Schema(OpenView):
    @route("get_schema", dict)
    def get(self, request: Request) -> Response:
        """This description of the API, as OpenAPI 3.1."""
        return Response(schema())


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    response = render(request, "reference/docs.html")
    # Swagger UI's style sheet embeds its icons.
    policy = CONTENT_SECURITY_POLICY.replace("img-src 'self'", "img-src 'self' data:")
    response["Content-Security-Policy"] = policy
    return response


@require_safe
def problem(request: HttpRequest, code: str) -> HttpResponse:
    if code not in CODES:
        raise NOT_FOUND()
    about = {
        "code": code,
        "status": CODES[code].status,
        "title": str(CODES[code].title),
        "routes": _routes_with(code),
    }
    if "text/html" in request.headers.get("Accept", ""):
        return render(request, "reference/problem.html", about)
    return JsonResponse(about)


def _routes_with(code: str) -> list[str]:
    shared, status = schema()["components"]["responses"], str(CODES[code].status)

    def codes_of(answer: Json) -> list[str]:
        answer = shared.get(answer.get("$ref", "").rpartition("/")[2], answer)
        return list(answer.get("x-problem-codes", ()))

    return [
        f"{method.upper()} {route}"
        for route, operations in schema()["paths"].items()
        for method, operation in operations.items()
        if code in codes_of(operation["responses"].get(status, {}))
    ]


urlpatterns = [
    path("v1/schema", Schema.as_view(), name="schema"),
    path("docs", docs, name="api_docs"),
    path("problems/<slug:code>", problem, name="problem"),
]
