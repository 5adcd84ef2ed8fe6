"""The answer to a reply: the table as it now stands, or a short note where that is enough."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.links import tokens
from games.links.tokens import Purpose
from games.mail.outgoing import digest, notes, proposals, sections
from games.mail.outgoing.layout import game_letter
from games.mail.outgoing.notes import Note
from games.mail.outgoing.turns import table_letter
from games.models import InboundMail, Invitation, Seat
from games.notices import departures
from games.presentation import views, words
from games.presentation.words import subject_of
from games.seams import Mailing, MailSection
from games.tables import store
from games.tables.table import Table
from outbox.kinds import Letter, Recipient
from outbox.models import Notice

Outcome = InboundMail.Outcome

_CHANGED_NOTHING = gettext_lazy("Your reply changed nothing")
HEADLINES = {
    Outcome.LATE: gettext_lazy("Your reply came too late"),
    Outcome.PROPOSED: gettext_lazy("We could not follow your reply in time"),
    Outcome.UNCLEAR: gettext_lazy("We could not follow your reply"),
    Outcome.WRONG_SENDER: gettext_lazy("We ignored a reply in your name"),
    Outcome.REFUSED: _CHANGED_NOTHING,
    Outcome.TOO_LARGE: _CHANGED_NOTHING,
    Outcome.SEALED: _CHANGED_NOTHING,
    Outcome.UNKNOWN_ADDRESS: _CHANGED_NOTHING,
}


def compose(notice: Notice, to: Recipient) -> Letter | None:
    reply = InboundMail.objects.filter(pk=notice.params["mail"]).first()
    if reply is None or (to.user and not to.verified):
        return None
    if reply.game_id is None:
        return digest.answer(reply, notice.params["sheet"], _headline(reply), to)
    table = store.read_table(notice.topic)
    if table is None:
        return None
    if seat := table.seat_of(notice.user_id):
        return _to_player(reply, table, seat, to)
    return _to_outsider(reply, table, notice.params["invitation"], to)


def to_departed(notice: Notice, to: Recipient) -> Letter | None:
    """The note that a reply would get, sent unasked when a seat or an invitation is gone."""
    farewell = departures.farewell_for(notice)
    if farewell is None:
        return None
    token = _outsiders_token(farewell.table, None, to)
    return _letter(notes.departed(farewell), None, farewell.table, to, token)


def _to_player(reply: InboundMail, table: Table, seat: Seat, to: Recipient) -> Letter | None:
    if proposals.is_open(reply, table):
        advice = _("We are not sure, so we have played nothing. Reply “yes”, or with another move.")
        return table_letter(
            table,
            seat,
            to,
            [*reply.reason.splitlines(), advice],
            headline=proposals.question(reply, table),
            in_reply_to=reply.message_id,
            proposal=reply,
        )
    write = notes.FOR_PLAYERS.get(Outcome(reply.outcome))
    if table.game.has_ended and reply.outcome == Outcome.UNCLEAR:
        write = notes.afterword
    if write is None:
        lead, headline = reply.reason.splitlines(), _headline(reply)
        return table_letter(table, seat, to, lead, headline=headline, in_reply_to=reply.message_id)
    note = write(reply, table, seat, to)
    if note is None:
        return None
    # A note shows no table, so a reply to it counts for the step of the mail that was answered.
    token = note.purpose and tokens.for_step(seat, cast(User, to.user), reply.step, note.purpose)
    return _letter(note, reply, table, to, token or "", sections.of(Mailing.RECEIPT, table, seat))


def _to_outsider(
    reply: InboundMail, table: Table, invitation_id: str | None, to: Recipient
) -> Letter | None:
    pending = table.invitation(invitation_id or "")
    if pending is None and to.user:  # whoever has left may have been invited again
        pending = next(iter(table.invitations_for(cast(User, to.user))), None)
    farewell = departures.of(table, reply.user_id)
    if reply.outcome == Outcome.DECLINED:
        is_over = table.game.has_ended
        said = _("This game has ended.") if is_over else _("Your seat is free for someone else.")
        note = Note(_("You have declined"), [said])
    elif reply.outcome == Outcome.UNSUBSCRIBED:
        note = notes.unsubscribed()
    elif pending:
        advice = _("Reply “join” to take your seat, or “decline” to free it.")
        note = Note(_headline(reply) or words.invitation_headline(pending, to.verified), [advice])
    elif farewell and reply.outcome not in (Outcome.WRONG_SENDER, Outcome.SUBSCRIBED):
        note = notes.departed(farewell)
        if reply.outcome in HEADLINES:
            note = replace(note, paragraphs=[f"{_CHANGED_NOTHING}.", *note.paragraphs])
    elif reply.reason:
        note = Note(_headline(reply) or str(_CHANGED_NOTHING), [])
    else:
        return None
    invitation = pending or table.game.invitations.filter(pk=invitation_id).first()
    return _letter(note, reply, table, to, _outsiders_token(table, invitation, to))


def _outsiders_token(table: Table, invitation: Invitation | None, to: Recipient) -> str:
    """People answer the newest mail of a thread, so even one that says no takes a reply."""
    if invitation:
        return tokens.for_invitation(invitation, cast(User, to.user), Purpose.REPLY)
    has_sat = to.user and departures.of(table, to.user.id)
    return tokens.for_no_seat(table.game.id) if has_sat else ""


def _headline(reply: InboundMail) -> str:
    return str(HEADLINES.get(Outcome(reply.outcome), ""))


def _letter(
    note: Note,
    reply: InboundMail | None,
    table: Table,
    to: Recipient,
    token: str,
    added: Sequence[MailSection] = (),
) -> Letter:
    view = views.seat_view(table, None)
    context = {
        "note": note,
        "sections": added,
        "lead": reply.reason.splitlines() if reply and note.gives_reason else [],
        # An address that nobody has verified gets nothing that anyone has typed.
        "name": view["name"] if to.verified else "",
    }
    subject = subject_of(view) if to.verified else _("You are invited to a game of Take 6")
    answered = reply.message_id if reply else ""
    letter = game_letter("note", context, to, subject, reply_token=token, in_reply_to=answered)
    return sections.carried_by(letter, added)
