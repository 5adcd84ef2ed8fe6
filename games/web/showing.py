"""What the pages of games share."""

from contextlib import AbstractContextManager, ExitStack
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation

from core.web import live


def show(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    shared = {"in_background": live.is_in_background(request), "offers_languages": True}
    return render(request, f"games/web/{template}.html", shared | context)


def to_game(game_id: str) -> HttpResponse:
    return redirect("game", game_id)


def speaking(language: str, time_zone: str) -> AbstractContextManager[Any]:
    """A link in a mail opens in the language of that mail, whoever is signed in."""
    stack = ExitStack()
    stack.enter_context(translation.override(language))
    stack.enter_context(timezone.override(time_zone))
    return stack
