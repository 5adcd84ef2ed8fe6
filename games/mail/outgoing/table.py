"""The mail that shows a player their table. It alone is enough to decide on a move."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import cast

from django.db.models import Max

from accounts.models import User
from core.links import absolute
from games import narration, views
from games.mail import choices, tokens
from games.mail.outgoing import board, prompts
from games.mail.outgoing.frame import game_letter, subject_of
from games.mail.tokens import Purpose
from games.models import Seat, Source
from games.phrases import time_text
from games.table import Table
from outbox.kinds import Letter
from outbox.recipients import Recipient

MOST_EVENTS = 120
MOST_LINES = 30


def table_letter(
    table: Table,
    seat: Seat,
    to: Recipient,
    lead: Sequence[str] = (),
    *,
    headline: str = "",
    in_reply_to: str = "",
) -> Letter:
    """The game as it stands, whatever its status, under the paragraphs of `lead`.

    The reply address and the links are for the present step.
    """
    view = views.seat_view(table, seat)
    token_for = partial(tokens.for_step, seat, cast(User, to.user), table.game.step)
    link_tokens, is_over = [], table.game.has_ended

    def link_token(choice: str) -> str:
        link_tokens.append(token_for(Purpose.LINK, choice))
        return link_tokens[-1]

    lines = _since_last_move(table, seat, view)
    deadline = view["deadline"] if view["you"]["options"] else None
    context = {
        "view": view,
        "is_over": is_over,
        "headline": headline or prompts.headline(view),
        "lead": lead,
        "prompt": prompts.headline(view) if headline else "",
        "situation": prompts.situation(view),
        "deadline": deadline and time_text(deadline),
        "how_to_reply": prompts.how_to_reply(view),
        "news": lines[-MOST_LINES:],
        "news_is_cut": len(lines) > MOST_LINES,
        "goal": prompts.goal(view["rules"]),
        "primer": prompts.primer(view),
        "game_url": absolute(f"/games/{view['id']}"),
        **board.lay_out(view, partial(choices.link, link_token)),
    }
    return game_letter(
        "table",
        context,
        to,
        subject_of(view),
        reply_token="" if is_over else token_for(Purpose.REPLY),
        secrets=link_tokens,
        answer_by=deadline and datetime.fromisoformat(deadline),
        in_reply_to=in_reply_to,
    )


def last_own_step(seat: Seat) -> int:
    """The last step in which the player moved in person, and so saw the table."""
    return seat.plays.filter(source=Source.PLAYER).aggregate(step=Max("step"))["step"] or 0


def _since_last_move(table: Table, seat: Seat, view: views.View) -> list[narration.Line]:
    events = views.events_seen_by(table, seat, after=max(table.game.last_seq - MOST_EVENTS, 0))
    step = last_own_step(seat)
    seen = (
        event["seq"]
        for event in events
        if event["type"] == "game_started"
        or (event["type"] == "step_opened" and event["step"] == step)
    )
    since = max(seen, default=0)
    return list(narration.narrate([event for event in events if event["seq"] > since], view))
