"""The one mail a day with every game that waits, and the answer to a reply to it.

The answer shows the games that wait by then, under the letters that they had.
"""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from string import ascii_uppercase
from typing import Any, cast

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from core.links import absolute
from games.links import tokens
from games.mail.outgoing import layout, notes, proposals, sections, turns
from games.models import AnswerSheet, InboundMail, Seat
from games.models.inbound import Entry
from games.notices import occasions, prospects
from games.presentation import forecasts, views, words
from games.presentation.shapes import own
from games.seams import Mailing
from games.tables import store
from games.tables.table import Table
from outbox import preferences
from outbox.kinds import Letter, Recipient
from outbox.models import Notice

logger = logging.getLogger(__name__)

Outcome = InboundMail.Outcome

MOST_GAMES = 50
# Gmail cuts off a mail of over 102 kB, so the games after these get no links on their cards.
MOST_WITH_LINKS = 12
MOST_LINES_OF_NEWS = 4
TOLD = ("cards_revealed", "row_taken", "special_used", "round_ended", "moved_for_player")
# Their own notices are left to the digest, so no later news may push these out.
ALWAYS_TOLD = ("deadline_extended", "game_resumed")
DONE = (Outcome.PLAYED, Outcome.PLANNED)


@dataclass
class Digest:
    user: User
    entries: dict[str, Entry] = field(default_factory=dict)  # by game
    games: list[dict[str, Any]] = field(default_factory=list)
    secrets: list[str] = field(default_factory=list)

    def show(self, table: Table, seat: Seat) -> None:
        """From here on its letter stands for the present step."""
        game = table.game
        old = self.entries.get(game.pk)
        letter = old["letter"] if old else self._free_letter()
        question = old["question"] if old else None
        links = layout.Links(seat, self.user, game.step)
        has_links = len(self.games) < MOST_WITH_LINKS
        self.games.append(_section(table, seat, links) | {"letter": letter, "has_links": has_links})
        self.secrets += links.tokens
        self.entries[game.pk] = Entry(
            letter=letter, game=game.pk, step=game.step, question=question
        )

    def letter(self, to: Recipient, context: dict[str, Any], **fields: Any) -> Letter:
        sheet = AnswerSheet.holding(self.user.pk, list(self.entries.values()))
        examples = [f"{game['letter']} {game['example']}" for game in self.games if game["example"]]
        letter = layout.game_letter(
            "digest",
            context | {"games": self.games, "examples": examples[:2], "home": absolute("home")},
            to,
            digest_subject(),
            reply_token=tokens.for_sheet(sheet, self.user),
            secrets=self.secrets,
            **fields,
        )
        added = [section for game in self.games for section in game["sections"]]
        return sections.carried_by(letter, added)

    def _free_letter(self) -> str:
        taken = {entry["letter"] for entry in self.entries.values()}
        return next(letter for letter in _letters() if letter not in taken)


def digest_subject() -> str:
    return _("Take 6: your games")


def compose(notice: Notice, to: Recipient) -> Letter | None:
    digest = Digest(cast(User, to.user))
    game_ids, count = occasions.waiting_for(digest.user, MOST_GAMES)
    _show_each(digest, game_ids)
    if not digest.games:
        return None
    headline = ngettext("%(count)s game waits for you", "%(count)s games wait for you", count)
    return digest.letter(
        to, {"headline": headline % {"count": count}, "more": count - len(game_ids)}
    )


def answer(reply: InboundMail, sheet_id: str | None, headline: str, to: Recipient) -> Letter | None:
    digest = Digest(cast(User, to.user))
    parts = list(reply.parts.order_by("pk"))
    is_receipt = (
        parts and not reply.reason and all(p.outcome in DONE and not p.reason for p in parts)
    )
    if is_receipt and not preferences.of(digest.user.pk).receipts:
        return None
    if sheet := AnswerSheet.objects.filter(pk=sheet_id or "").first():
        digest.entries = _still_of_use(sheet.entries, parts)
    results = [_result(digest, part) for part in parts]
    lead = reply.reason.splitlines()
    if reply.outcome == Outcome.UNSUBSCRIBED:
        note = notes.unsubscribed()
        headline, lead = note.headline, note.paragraphs
    else:
        waiting, _count = occasions.waiting_for(digest.user, MOST_GAMES)
        troubled = [
            str(part.game_id) for part in parts if part.outcome not in (*DONE, Outcome.CHANGED)
        ]
        _show_each(digest, list(dict.fromkeys([*troubled, *waiting])))
        if not (waiting or digest.games or results or lead):
            lead = [_("No game is waiting for your move.")]
    context = {"headline": headline or _("We have your reply"), "lead": lead, "results": results}
    return digest.letter(to, context, in_reply_to=reply.message_id)


def _still_of_use(entries: Sequence[Entry], parts: Sequence[InboundMail]) -> dict[str, Entry]:
    """A question is asked once. A mail that no longer shows it must not take a yes for it."""
    answered = {part.game_id for part in parts}
    kept = entries if len(entries) <= MOST_GAMES else [e for e in entries if e["game"] in answered]
    return {entry["game"]: {**entry, "question": None} for entry in kept}


def _show_each(digest: Digest, game_ids: Sequence[str]) -> None:
    for table in store.read_tables(game_ids):
        seat = table.seat_of(digest.user.pk)
        if seat and table.game.is_running and not seat.resigned:
            try:
                digest.show(table, seat)
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
                # A game whose stored state is broken must not keep the others out of the mail.
                logger.exception("A game is left out of a digest", extra={"game_id": table.game.pk})


def _result(digest: Digest, part: InboundMail) -> dict[str, Any]:
    """What one letter's answer came to. A question in it is noted on the sheet."""
    table = store.read_table(str(part.game_id))
    assert table
    said = part.reason.splitlines()
    asks = proposals.is_open(part, table) or part.outcome == Outcome.ASKED_TO_CONFIRM
    if asks and table.game.pk in digest.entries:
        digest.entries[table.game.pk]["question"] = part.pk
    if part.outcome in DONE:
        said.insert(0, f"{proposals.receipt(part)}.")
    elif asks:
        question = (
            proposals.question(part, table)
            if part.move or part.plan
            else _("Do you want to resign?")
        )
        advice = _("Nothing has changed yet. Reply “%(letter)s yes” to confirm.")
        said += [f"{question} {advice % {'letter': part.letter}}"]
        seat = table.seat_of(digest.user.pk)
        if seat and part.outcome == Outcome.ASKED_TO_CONFIRM:
            said.append(prospects.of_resigning(table, seat))
    elif part.outcome == Outcome.PROPOSED:
        said.append(_("We could not follow your reply in time"))
    elif part.outcome == Outcome.RESIGNED:
        said += [_("You have resigned"), prospects.after_resigning(table)]
    return {
        "letter": part.letter,
        "title": words.title_of(table.game.pk, table.game.name),
        "is_done": part.outcome in (*DONE, Outcome.CHANGED),
        "lines": [layout.emphasised(line) for line in said],
    }


def _section(table: Table, seat: Seat, links: layout.Links) -> dict[str, Any]:
    view = views.seat_view(table, seat)
    lines = turns.since_last_move(table, seat, view)
    news = [line for line in lines if line.event["type"] in TOLD][-MOST_LINES_OF_NEWS:]
    news += {
        line.event["type"]: line for line in lines if line.event["type"] in ALWAYS_TOLD
    }.values()
    options = own(view)["options"]
    example = (
        options[-1].get("card") if view["phase"] in ("choose_card", "draft") and options else None
    )
    laid = layout.lay_out(view, links)
    return laid | {
        "view": view,
        "title": words.title(view),
        "headline": words.headline(view),
        "deadline": view["deadline"] and words.time_text(view["deadline"]),
        "situation": forecasts.situation(view),
        "news": sorted(news, key=lambda line: line.event["seq"]),
        "sections": sections.of(Mailing.DIGEST, table, seat),
        "example": laid["options"][0]["answer"] if laid["options"] else example,
        "url": absolute("game", view["id"]),
    }


def _letters() -> Iterator[str]:
    """A to Z, and then AA, AB and so on."""
    for length in (1, 2):
        yield from map("".join, product(ascii_uppercase, repeat=length))
