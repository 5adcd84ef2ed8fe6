"""What game mails are laid out with: the marks for the reply reader, and a view as cards."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from core.links import absolute
from games.links import tokens
from games.links.tokens import Purpose
from games.mail.outgoing.cards import Card, cell_in_row
from games.mail.reading import REPLY_MARKERS, WRAPPER_NAME
from games.models import Seat
from games.presentation import forecasts
from games.presentation.names import name_of
from games.presentation.rulebook import SPECIAL_EFFECTS, SPECIAL_NAMES
from games.presentation.shapes import MoveDict, RevealedCardDict, RowDict, View, as_move, own
from games.presentation.words import heads_text, move_text
from games.rules.forecast import Forecast
from games.rules.moves import Move
from outbox.kinds import Letter, Recipient
from outbox.mail.layout import render_letter

# Two such groups fit side by side on a desktop, and one on a phone.
CARDS_IN_A_GROUP = 5

_QUOTED = re.compile("([“«].+?[”»])")


class Links:
    """The one-tap links of one seat and step. Their tokens are kept, to be blanked in the copy."""

    def __init__(self, seat: Seat, user: User, step: int) -> None:
        self._token_for = partial(tokens.for_step, seat, user, step, Purpose.LINK)
        self.tokens: list[str] = []

    def __call__(self, move: Move) -> str:
        choice = tokens.encode_move(move)
        self.tokens.append(self._token_for(choice))
        return absolute("move_link", self.tokens[-1], choice)


def lay_out(view: View, link_to: Links) -> dict[str, Any]:
    you = own(view)
    asked = forecasts.of_options(view)
    asks_for_a_card = view["phase"] in ("choose_card", "draft")
    offered = {
        option["card"]: _offered(view, option["card"], forecast, link_to)
        for option, forecast in (asked if asks_for_a_card else ())
    }
    options = [] if asks_for_a_card else asked
    return {
        "rows": [_row(row, max(r["limit"] for r in view["rows"])) for row in view["rows"]],
        "hand": grouped([offered.get(card, Card(card)) for card in you["hand"]]),
        "pool": grouped([offered.get(card, Card(card)) for card in view["draft_pool"]]),
        "revealed": grouped([_revealed(view, shown) for shown in view["revealed"]]),
        "options": [_option(n, *each, link_to) for n, each in enumerate(options, 1)],
        "linked_cards": list(offered.values()),
        "specials": [(SPECIAL_NAMES[kind], SPECIAL_EFFECTS[kind]) for kind in you["specials"]],
        "scores": _scores(view),
    }


def _offered(view: View, number: int, forecast: Forecast, link_to: Links) -> Card:
    move = own(view)["move"]
    is_chosen = move is not None and move.get("card") == number
    card = Card(number, link_to(Move(card=number)), chosen=is_chosen)
    if view["phase"] == "draft":
        return card
    caption, hint = forecasts.caption(view, forecast), forecasts.hint(view, forecast)
    return replace(card, caption=caption, hint=hint, warning=forecast["takes"])


def grouped(cards: list[Card]) -> list[list[Card]]:
    return [cards[at : at + CARDS_IN_A_GROUP] for at in range(0, len(cards), CARDS_IN_A_GROUP)]


def _row(row: RowDict, widest: int) -> dict[str, Any]:
    cards = [Card(card) for card in row["cards"]]
    free = row["limit"] - len(cards)
    return {
        "name": _("Row %(row)s") % row,
        "heads": heads_text(row["heads"]),
        "remark": _("blocked") if row["stopped"] else "" if free else _("full"),
        "cards": cards,
        "cells": [cell_in_row(card, widest > CARDS_IN_A_GROUP) for card in cards],
        "free": range(free),
        "beyond": range(widest - row["limit"]),
    }


def _revealed(view: View, shown: RevealedCardDict) -> Card:
    name = name_of(view["players"][shown["seat"] - 1])
    caption = name if len(name) <= 9 else f"{name[:8]}…"
    return Card(
        shown["card"], caption=caption, hint=name, chosen=shown["seat"] == own(view)["seat"]
    )


def _option(number: int, option: MoveDict, forecast: Forecast, link_to: Links) -> dict[str, Any]:
    """`answer` is the bare number that picks it in a reply."""
    move = as_move(option)
    if move.special:
        label, outcome = move_text(move), forecasts.outcome(forecast)
        return {"answer": number, "label": label, "outcome": outcome, "link": link_to(move)}
    return {"answer": move.row, "label": forecasts.row_choice(forecast), "link": link_to(move)}


def _scores(view: View) -> list[dict[str, Any]]:
    states = {"away": _("away"), "autopilot": _("on autopilot"), "resigned": _("resigned")}
    scores = []
    for player in sorted(view["players"], key=lambda each: (each["rank"] or 0, each["score"])):
        is_you = player["seat"] == own(view)["seat"]
        remarks = [
            _("you") if is_you else "",
            _("winner") if player["seat"] in view["winners"] else "",
            _("lost") if player["seat"] in view["losers"] else "",
            states.get(player["state"], ""),
        ]
        named = {**player, "name": name_of(player)}
        scores.append({**named, "is_you": is_you, "remarks": ", ".join(filter(None, remarks))})
    return scores


def game_letter(
    template: str,
    context: dict[str, Any],
    to: Recipient,
    subject: str,
    *,
    reply_token: str,
    secrets: Sequence[str] = (),
    **fields: Any,
) -> Letter:
    reply_to = tokens.reply_address(reply_token)
    marker = REPLY_MARKERS.get(to.language, REPLY_MARKERS["en"]) if reply_to else ""
    marks: dict[str, Any] = {"marker": marker, "wrapper": WRAPPER_NAME, "can_reply": bool(reply_to)}
    marks["lead_parts"] = [emphasised(line) for line in context.get("lead", ())]
    return render_letter(
        f"games/mail/{template}",
        context | marks,
        to,
        subject,
        optional=True,
        secrets=[reply_token, *secrets],
        reply_to=reply_to,
        reply_token=reply_token if reply_to else "",
        **fields,
    )


def emphasised(line: str) -> list[tuple[str, bool]]:
    """The line in pieces, each with whether it quotes something that a player can write."""
    return [(piece, bool(at % 2)) for at, piece in enumerate(_QUOTED.split(line))]
