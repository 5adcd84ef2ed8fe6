"""The form that makes a game."""

from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.web.pages import account_of
from core.api.inputs import Choice, Input, WholeNumber
from core.problems import INVALID, Problem
from core.web.pages import Refusal, act_or_show, filled, page, ticked
from core.web.templatetags.refusals import explained
from games import inputs
from games.actions import creation
from games.bots import LEVELS
from games.presentation import pace, rulebook, words
from games.rules import options
from games.rules.options import MAX_SEATS
from games.web import house_rules
from games.web.showing import show, to_game

MINUTE, HOUR, DAY = 60, 3600, 86_400
CLOCKS = (MINUTE, 5 * MINUTE, HOUR, 8 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, 14 * DAY)
DEFAULT_PEOPLE = 2
OPTION_LABELS = {
    "target": gettext_lazy("Heads that end the game"),
    "rounds": gettext_lazy("Fixed number of rounds"),
    "row_limit": gettext_lazy("Cards in a full row"),
    "deck": gettext_lazy("Deck"),
    "between_rounds": gettext_lazy("Between rounds"),
    "deal": gettext_lazy("Dealing"),
    "placement": gettext_lazy("Placing"),
    "specials": gettext_lazy("Specials"),
}


class Opponents(Input):
    people = WholeNumber(0, MAX_SEATS - 1, default=0)
    bots = WholeNumber(0, MAX_SEATS - 1, default=0)
    level = Choice(LEVELS, default="normal")


@page
@login_required
def new_game_page(request: HttpRequest) -> HttpResponse:
    def create() -> HttpResponse:
        return to_game(creation.create_game(account_of(request), _setup(request)).game.id)

    if "estimate" in request.POST:
        return _show(request, None)
    return act_or_show(request, create, partial(_show, request))


def _setup(request: HttpRequest) -> creation.Setup:
    against = Opponents.read(filled(request, "people", "bots", "level"))
    seats = 1 + against["people"] + against["bots"]
    if not 1 < seats <= MAX_SEATS:
        detail = _("Choose from 1 to %(most)s opponents, people and bots together.")
        raise INVALID.at("/people", detail % {"most": MAX_SEATS - 1})
    fields = inputs.NewGame.read(
        filled(request, "name", "visibility", "step_seconds", "ask_rows")
        | ticked(request, "allow_vacation", "rated")
        | {"seats": seats, "bots": [against["level"]] * against["bots"]}
        | {"rules": filled(request, "preset", *OPTION_LABELS)}
    )
    return creation.Setup(**fields | {"rules": house_rules.completed(fields["rules"])})


def clock_choices() -> list[tuple[int, str]]:
    least = settings.TAKE6_MIN_STEP_SECONDS
    return [(seconds, words.duration(seconds)) for seconds in CLOCKS if seconds >= least]


def _show(request: HttpRequest, refusal: Refusal | None) -> HttpResponse:
    is_posted = request.method == "POST"
    sent = (request.POST if is_posted else request.GET).dict()
    context = {
        "refusal": refusal,
        "typed": sent if is_posted else None,
        "length": _length(request),
        "asks_rows": sent.get("ask_rows") != "false",
        "is_rated": sent.get("rated") == "true",
        "default_people": DEFAULT_PEOPLE,
        "counts": [(count, count) for count in range(MAX_SEATS)],
        "levels": words.BOT_LEVELS.items(),
        "clocks": clock_choices(),
        "default_clock": creation.DEFAULT_STEP_SECONDS,
        "presets": rulebook.PRESETS.items(),
        "preset": _preset(sent.get("preset")),
        "is_public": sent.get("visibility") == "public" and not account_of(request).is_guest,
        "options": [_option(name, label) for name, label in OPTION_LABELS.items()],
        "has_options": any(sent.get(name) for name in OPTION_LABELS),
    }
    return show(request, "new", context)


def _preset(name: str | None) -> str:
    return name if name in options.PRESETS else options.DEFAULT_PRESET


def _length(request: HttpRequest) -> str:
    """How long the game in the form would take, or why there can be no such game."""
    try:
        if request.method == "POST":
            setup = _setup(request)
        else:
            preset = _preset(request.GET.get("preset"))
            ask_rows = request.GET.get("ask_rows") != "false"
            setup = creation.Setup(1 + DEFAULT_PEOPLE, rules={"preset": preset}, ask_rows=ask_rows)
        rules = creation.playable_rules(setup)
    except Problem as problem:
        return explained(Refusal(problem, request.POST.dict()))
    people = setup.seats - len(setup.bots)
    waits = pace.waits(rules, setup.seats, people, setup.ask_rows)
    return capfirst(pace.in_words(waits, people, setup.step_seconds)) + "."


def _option(name: str, label: Any) -> dict[str, Any]:
    values = words.OPTION_VALUES.get(name, {})
    low, high = options.RANGES.get(name, (None, None))
    choices = [(str(value).lower(), text) for value, text in values.items()]
    return {
        "name": name,
        "label": label,
        "hint": f"{rulebook.OPTIONS[name]} {house_rules.brought_along(name)}".strip(),
        "choices": choices and [("", _("As in the chosen rules")), *choices],
        "min": low,
        "max": high,
    }
