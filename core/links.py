"""The parts of our URLs, and the links that leave the server."""

from django.conf import settings
from django.urls import register_converter, reverse
from django.urls.converters import IntConverter, StringConverter

# Whole parts of the site, which middleware tells apart before any route is looked up.
API_PREFIX = "/api/"
ADMIN_PREFIX = "/admin/"
INBOUND_MAIL_PREFIX = "/anymail/"


def absolute(route: str, *arguments: str) -> str:
    """A link that leaves the server. It never follows a request's Host header."""
    return f"{settings.TAKE6_SITE_URL}{reverse(route, args=arguments)}"


class IdConverter(StringConverter):
    """An id or code from `core.ids`, as it may be pasted or retyped."""

    regex = r" *[0-9A-Za-z]{1,64} *"

    def to_python(self, value: str) -> str:
        return value.strip().lower()


class NumberConverter(IntConverter):
    regex = r"[0-9]{1,9}"


def register_converters() -> None:
    register_converter(IdConverter, "id")
    register_converter(NumberConverter, "number")
