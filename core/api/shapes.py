"""Describing answers for the schema. Nothing is serialized with these at run time."""

from collections.abc import Iterable
from typing import Any

from rest_framework import serializers as s

Shape = s.Serializer[Any]


def known(values: Iterable[str], help_text: str = "", **kwargs: Any) -> s.CharField:
    """An open enum: a string, so that a new value breaks no generated client."""
    return s.CharField(
        help_text=f"{help_text} Known values: {', '.join(values)}.".strip(), **kwargs
    )


def number(help_text: str | None = None, **kwargs: Any) -> s.IntegerField:
    return s.IntegerField(help_text=help_text, **kwargs)


def numbers(help_text: str | None = None, **kwargs: Any) -> s.ListField:
    return s.ListField(child=s.IntegerField(), help_text=help_text, **kwargs)


def page_of(entry: type[Shape]) -> type[Shape]:
    fields = {
        "results": entry(many=True),
        "next_cursor": s.CharField(allow_null=True, help_text="Send it as `?cursor=` for more."),
    }
    return type(f"{entry.__name__}Page", (s.Serializer,), fields)
