"""The mail that shows a player their table. It alone is enough to decide on a move."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import cast

from django.db.models import IntegerField, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from accounts.models import User
from core import prepared
from core.links import absolute
from games.links import tokens
from games.links.tokens import Purpose
from games.mail.outgoing import hints, layout, sections
from games.mail.outgoing.layout import game_letter
from games.models import AnswerSheet, Event, InboundMail, Seat
from games.models.inbound import Entry
from games.models.record import last_own_step, play_at
from games.notices.occasions import occasion_for
from games.presentation import absence, forecasts, narration, shapes, views, words
from games.presentation.shapes import View, own
from games.presentation.words import move_text, subject_of, time_text
from games.rules.moves import Move
from games.seams import Mailing
from games.tables.table import Table
from outbox.kinds import Letter, Recipient
from outbox.models import Notice

MOST_EVENTS = 120
MOST_LINES = 30
# The type of the event that a notice's news tells of.
EVENTS_BEHIND_NEWS = {
    "extended": "deadline_extended",
    "time_added": "deadline_extended",
    "paused": "game_paused",
    "resumed": "game_resumed",
    "returned": "game_resumed",
}


def compose(notice: Notice, to: Recipient) -> Letter | None:
    occasion = occasion_for(notice)
    if occasion is None:
        return None
    lead = [occasion.reason] if occasion.reason else []
    is_miss = notice.kind == "moved_for_you" and not notice.params.get("by_staff")
    if is_miss and (play := play_at(occasion.seat, notice.params["step"])):
        move = replace(Move(**play.move), cheapest=False)
        lead.append(_("The move we made: %(move)s.") % {"move": move_text(move)})
    return table_letter(
        occasion.table,
        occasion.seat,
        to,
        lead,
        headline=occasion.headline,
        is_overdue=is_miss or notice.kind == "reminder",
        told=EVENTS_BEHIND_NEWS.get(notice.params.get("news"), "") if occasion.reason else "",
    )


def table_letter(
    table: Table,
    seat: Seat,
    to: Recipient,
    lead: Sequence[str] = (),
    *,
    headline: str = "",
    in_reply_to: str = "",
    is_overdue: bool = False,
    proposal: InboundMail | None = None,
    told: str = "",
) -> Letter:
    """The game as it stands, whatever its status, under the paragraphs of `lead`.

    The reply address and the links are for the present step. With a `proposal`, the mail asks
    whether that reply's move was meant. The lead has `told` of the latest event of that type, so
    the history leaves it out.
    """
    view = views.seat_view(table, seat)
    user, step = cast(User, to.user), table.game.step
    links = layout.Links(seat, user, step)
    lines = _without_latest(told, since_last_move(table, seat, view))
    deadline = view["deadline"] if own(view)["options"] else None
    held_clock = absence.held_clock(view) if deadline else ""
    added = sections.of(Mailing.TURN, table, seat)
    context = {
        "view": view,
        "is_over": table.game.has_ended,
        "headline": headline or words.headline(view),
        "lead": lead,
        "prompt": words.headline(view) if headline and not proposal else "",
        "situation": [*filter(None, [held_clock]), *forecasts.situation(view)],
        "deadline": deadline and time_text(deadline),
        "how_to_reply": _how_to_reply(view),
        "hint": layout.emphasised(hints.hint(table, seat, view, is_overdue)),
        "news": lines[-MOST_LINES:],
        "news_is_cut": len(lines) > MOST_LINES,
        "sections": added,
        "goal": words.goal(view["rules"]),
        "primer": words.primer(view),
        "game_url": absolute("game", view["id"]),
        **layout.lay_out(view, links),
    }
    reply_token = tokens.for_step(seat, user, step, Purpose.REPLY)
    if proposal:
        entry = Entry(letter="", game=view["id"], step=step, question=proposal.pk)
        reply_token = tokens.for_sheet(AnswerSheet.holding(user.pk, [entry]), user)
        # A link makes one move, so a plan can only be confirmed by reply.
        context["yes_link"] = "" if proposal.plan else links(Move(**proposal.move or {}))
    letter = game_letter(
        "table",
        context,
        to,
        subject_of(view),
        reply_token=reply_token,
        secrets=links.tokens,
        answer_by=datetime.fromisoformat(deadline) if deadline else None,
        in_reply_to=in_reply_to,
    )
    return sections.carried_by(letter, added)


def since_last_move(table: Table, seat: Seat, view: shapes.View) -> list[narration.Line]:
    game = table.game
    oldest = max(game.last_seq - MOST_EVENTS, 0)
    seen = _last_seen(game.pk, oldest, game.last_seq, last_own_step(seat))
    events = views.events_seen_by(table, seat, after=max(seen, default=oldest))
    return list(narration.narrate(events, view))


@prepared.rows
def _last_seen(game_id: str, after: int, last: int, step: int) -> QuerySet[Event, int]:
    """The opening of the step in which the player last moved, or else the game's start."""
    events = Event.objects.filter(game=game_id, seq__gt=after, seq__lte=last)
    numbered = events.alias(step=Cast(KT("public__step"), IntegerField()))
    openings = numbered.filter(Q(type="game_started") | Q(type="step_opened", step=step))
    return openings.order_by("-seq").values_list("seq", flat=True)[:1]


def _without_latest(event_type: str, lines: list[narration.Line]) -> list[narration.Line]:
    latest = next((line for line in reversed(lines) if line.event["type"] == event_type), None)
    return [line for line in lines if line is not latest]


def _how_to_reply(view: View) -> list[str]:
    options = own(view)["options"]
    if not options:
        return []
    match view["phase"]:
        case "choose_row":
            return [
                _("Reply with the row, such as “row %(row)s”, or with “cheapest”.") % options[0]
            ]
        case "choose_special":
            return [_("Reply with the number of an option, such as “1”.")]
    said = [_("Reply with the number of a card, such as “%(card)s”.") % options[-1]]
    if view["phase"] == "choose_card":
        too_low = [option for option, told in forecasts.of_options(view) if not told["rows"]]
        if view["ask_rows"]:
            advice = _(
                "To save a wait, add the row to take: "
                "“%(card)s row %(row)s” or “%(card)s cheapest”."
            )
        else:
            advice = _(
                "A card that fits nowhere takes the cheapest row, "
                "unless you name one: “%(card)s row %(row)s”."
            )
        said += [advice % {**option, "row": view["rows"][0]["row"]} for option in too_low[:1]]
    return said
