"""A club's letters. To an unverified address, their only typed text is a first name."""

from collections.abc import Sequence
from typing import Any, cast

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from community.clubs import notices, tokens
from community.clubs.models import ClubInvitation, Member
from core.links import absolute
from games.mail.outgoing import notes
from games.mail.outgoing.answers import HEADLINES
from games.mail.outgoing.layout import game_letter
from games.mail.outgoing.notes import Note
from games.models import InboundMail
from games.presentation.invitations import first_name
from games.seams import MailSection
from outbox.kinds import Letter, Recipient
from outbox.models import Notice

Outcome = InboundMail.Outcome


def member_letter(
    member: Member,
    to: Recipient,
    headline: str,
    lead: Sequence[str],
    sections: Sequence[MailSection] = (),
    button: tuple[str, str] | None = None,
    **fields: Any,
) -> Letter:
    """A letter that its member can answer. It says how to sit out, or to come back."""
    club = member.club
    if member.belongs:
        button = button or (_("Open the club"), absolute("club", club.pk))
        note = Note(headline, [*lead, notices.way_to_switch(member)], button=button)
    else:
        note = Note(headline, list(lead))
    context = {"note": note, "name": club.name, "sections": sections}
    token = tokens.for_member(member)
    return game_letter("note", context, to, club.name, reply_token=token, **fields)


def compose_news(notice: Notice, to: Recipient) -> Letter | None:
    news = notices.news_of(notice)
    return member_letter(news.member, to, news.headline, [news.text]) if news else None


def compose_invitation(notice: Notice, to: Recipient) -> Letter | None:
    invitation = notices.open_invitation(notice)
    # An account is invited by its name, which says nothing about an address it merely claims.
    if invitation is None or (to.user and not to.verified):
        return None
    inviter = invitation.inviter.username if invitation.inviter else ""
    headline = notices.invitation_headline(inviter if to.verified else first_name(inviter))
    about = _(
        "A club plays a league of the card game 6 nimmt!, a move at a time. "
        "You get a mail when it is your turn, and need no password."
    )
    clock = _("A league’s clock does not wait for a player on vacation.")
    return _invitation_letter(invitation, to, headline, [about, clock])


def compose_withdrawal(notice: Notice, to: Recipient) -> Letter | None:
    invitation = ClubInvitation.objects.filter(pk=notice.params["invitation"]).first()
    if invitation is None or (to.user and not to.verified):
        return None
    club, user = invitation.club, cast(User | None, to.user)
    again = ClubInvitation.addressed_to(user) if user else Q(email=to.address)
    if club.open_invitations().filter(again) or club.members().filter(user=notice.user_id):
        return None
    note = Note(_("Your invitation was withdrawn"), [_("You are not in this club.")])
    name = club.name if to.verified else ""
    subject = name or notices.invitation_headline("")
    return game_letter("note", {"note": note, "name": name}, to, subject, reply_token="")


def _invitation_letter(
    invitation: ClubInvitation, to: Recipient, headline: str, lead: list[str], **fields: Any
) -> Letter:
    user = cast(User | None, to.user)
    link = tokens.for_invitation(invitation, user, tokens.INVITATION_LINK)
    if settings.TAKE6_REPLY_ADDRESS.strip():
        lead = [*lead, _("Reply “join” to join the club, or “decline”.")]
    if user is None:
        terms = _("By joining you accept the terms of use: %(link)s")
        lead = [*lead, terms % {"link": absolute("terms")}]
    note = Note(headline, lead, button=(_("Join the club"), absolute("club_invitation", link)))
    name = invitation.club.name if to.verified else ""
    return game_letter(
        "note",
        {"note": note, "name": name},
        to,
        name or notices.invitation_headline(""),
        reply_token=tokens.for_invitation(invitation, user, tokens.INVITATION_REPLY),
        secrets=[link],
        **fields,
    )


def compose_answer(notice: Notice, to: Recipient) -> Letter | None:
    reply = InboundMail.objects.filter(pk=notice.params["mail"]).first()
    if reply is None or (to.user and not to.verified):
        return None
    headline, said = _words_for(reply)
    own = Member.objects.filter(club=notice.params["club"], user=notice.user_id)
    member = own.select_related("club", "user").first()
    invitation = notices.open_invitation(notice)
    if invitation and not (member and member.belongs):
        return _invitation_letter(invitation, to, headline, said, in_reply_to=reply.message_id)
    if member:
        return member_letter(member, to, headline, said, in_reply_to=reply.message_id)
    context = {"note": Note(headline, said)}
    subject = notices.invitation_headline("") if notice.params["invitation"] else headline
    return game_letter("note", context, to, subject, reply_token="", in_reply_to=reply.message_id)


def _words_for(reply: InboundMail) -> tuple[str, list[str]]:
    said = reply.reason.splitlines()
    if reply.outcome == Outcome.UNSUBSCRIBED:
        note = notes.unsubscribed()
        return note.headline, list(note.paragraphs)
    if reply.outcome == Outcome.JOINED:
        return _("You are in the club"), said
    return str(HEADLINES.get(Outcome(reply.outcome), _("We have read your reply"))), said
