"""The forms of a running game. Each parses its fields and calls one action."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from core.api.inputs import Input, WholeNumber
from core.problems import INVALID, Problem
from core.web.pages import filled, posted, ticked, typed_list
from games import inputs
from games.actions import moves, resignation, seat_settings
from games.links import tokens
from games.presentation import forecasts, views
from games.presentation.shapes import View, own
from games.presentation.words import listed
from games.problems import STEP_CLOSED
from games.rules.moves import Move
from games.web import visits

# A form may name the page to go on to. Otherwise that is the game's.
Form = Callable[[HttpRequest, User, str], HttpResponse | None]


class Step(Input):
    step = WholeNumber()


def move(request: HttpRequest, user: User, game_id: str) -> None:
    step = Step.read(posted(request, "step"))["step"]
    with too_late_in_words():
        moves.play(user, game_id, step, _chosen(request))
    visits.catch_up(user.pk, game_id)


def _chosen(request: HttpRequest) -> Move:
    fields = filled(request, "card", "row", "special")
    if not fields:
        raise INVALID(_("Make your choice first."))
    # A special with a target comes as a whole move in one value.
    if way := tokens.decode_move(fields.get("special", "")):
        fields = way.as_dict()
    # The question about a row stays in the form, unseen, while a card that fits is picked.
    if fields.get("card") in request.POST.getlist("low"):
        fields |= row_in_advance(request)
    return Move(**inputs.MoveInput.read(fields))


def row_in_advance(request: HttpRequest) -> dict[str, Any]:
    answer = request.POST.get("take", "")
    return {"cheapest": True} if answer == "cheapest" else {"row": answer} if answer else {}


@contextmanager
def too_late_in_words() -> Iterator[None]:
    """The API's wording names a step number, which the pages never show."""
    try:
        yield
    except Problem as problem:
        if problem.type is STEP_CLOSED:
            raise STEP_CLOSED(_("Too late: the game had moved on, so nothing changed.")) from None
        raise


def withdraw(request: HttpRequest, user: User, game_id: str) -> None:
    with too_late_in_words():
        moves.withdraw(user, game_id, Step.read(posted(request, "step"))["step"])


def plan(request: HttpRequest, user: User, game_id: str) -> None:
    typed = typed_list(request.POST.get("cards", ""))
    queue = inputs.QueueInput.read(posted(request, "round", "draft") | {"cards": typed})
    view = views.view_for(views.visible_table(game_id, user), user.pk)
    # In a draft, a card may have gone a moment ago, and is skipped.
    if (
        view["you"]
        and view["round"] == queue["round"]
        and not (queue["draft"] or view["draft_pool"])
    ):
        for card in sorted(set(queue["cards"]) - set(view["you"]["hand"])):
            raise INVALID.at("/cards", _("The %(card)s is not in your hand.") % {"card": card})
    takes_cheapest = "auto_row" in request.POST
    if takes_cheapest:
        # First, since the plan's first card may be placed at once.
        seat_settings.change_settings(user, game_id, auto_row=True)
    moves.set_queue(user, game_id, queue["round"], queue["cards"], queue["draft"])
    gone = _not_to_be_picked(view, queue["cards"])
    if not typed:
        messages.success(request, _("Your plan is cleared."))
    elif set(queue["cards"]) - set(gone):
        messages.success(request, _("Your plan is saved."))
    if gone:
        skipped = ngettext(
            "The %(cards)s is not there to pick, so your plan leaves it out.",
            "These cards are not there to pick, so your plan leaves them out: %(cards)s.",
            len(gone),
        )
        messages.warning(request, skipped % {"cards": listed(gone)})
    if not takes_cheapest and (low := forecasts.fitting_nowhere(view, queue["cards"])):
        stops = _("When a planned card fits nowhere, the game stops until you choose a row.")
        messages.warning(request, f"{low} {stops}")


def _not_to_be_picked(view: View, cards: list[int]) -> list[int]:
    """In a draft, those of the cards that others have taken, or that its deck never had."""
    if not view["draft_pool"]:
        return []
    return sorted(set(cards) - {*view["draft_pool"], *own(view)["hand"]})


def change_settings(request: HttpRequest, user: User, game_id: str) -> None:
    fields = ticked(request, "auto_row", "muted") | posted(request, "ask_specials")
    seat_settings.change_settings(user, game_id, **inputs.SeatSettings.read(fields))
    messages.success(request, _("Your settings for this game are saved."))


def start_autopilot(request: HttpRequest, user: User, game_id: str) -> None:
    seat_settings.change_settings(user, game_id, autopilot=True)


def come_back(request: HttpRequest, user: User, game_id: str) -> None:
    seat_settings.change_settings(user, game_id, autopilot=False)


def resign(request: HttpRequest, user: User, game_id: str) -> None:
    resignation.resign(user, game_id)


FORMS: dict[str, Form] = {
    "move": move,
    "withdraw": withdraw,
    "plan": plan,
    "settings": change_settings,
    "autopilot": start_autopilot,
    "return": come_back,
    "resign": resign,
}
