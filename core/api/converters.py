"""Parts of a URL. What does not fit is a 404 before it can reach the database."""

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter


class IdConverter(StringConverter):
    """An id or code from `core.ids`, as it may be pasted or retyped."""

    regex = r" *[0-9A-Za-z]{1,64} *"

    def to_python(self, value: str) -> str:
        return value.strip().lower()


class NumberConverter(IntConverter):
    regex = r"[0-9]{1,9}"


def register() -> None:
    register_converter(IdConverter, "id")
    register_converter(NumberConverter, "number")
