"""Replies to a club's mail. Each is handled in the transaction that records it."""

from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from community.clubs import absences, notices, tokens
from community.clubs.actions import invitations, membership
from community.clubs.mail import phrases
from community.clubs.mail.phrases import Wish
from community.clubs.models import TOPIC_PREFIX, Club, ClubInvitation, Member
from community.clubs.seams import STATUS_LINES
from core.links import absolute
from core.problems import Problem
from games.actions import invitees
from games.links.tokens import Purpose, blanked
from games.mail import reading
from games.mail.incoming import account, answering, explanations
from games.mail.incoming.answering import Outcome, Verdict
from games.mail.incoming.correspondents import Correspondent
from games.mail.incoming.reader import objection
from games.mail.reading import Command, Context, Incoming, Intent, Reason, Unclear
from games.models import InboundMail
from games.problems import INVITATION_CLOSED
from outbox.kinds import Recipient, recipient_of
from outbox.models import UID_LENGTH, Notice
from outbox.notices import post

ANSWER = "club_answer"
ACCEPTING = (Command.JOIN, Command.YES)
DECLINING = (Command.DECLINE, Command.NO)
AS_WISH: dict[object, Wish] = {
    Command.JOIN: Wish.DEAL_IN,
    Command.RESUME: Wish.DEAL_IN,
    Command.REMATCH: Wish.DEAL_IN,
    Command.DECLINE: Wish.SIT_OUT,
    Command.STATUS: Wish.STANDINGS,
}


@dataclass(frozen=True, kw_only=True)
class Addressee(Correspondent):
    club: Club
    invited: ClubInvitation | None = None

    @property
    def language(self) -> str:
        return self.user.language if self.user else self._invitation.language

    @property
    def time_zone(self) -> str:
        return self.user.time_zone if self.user else self._invitation.time_zone

    @property
    def _invitation(self) -> ClubInvitation:
        assert self.invited
        return self.invited


def handle(record: InboundMail, message: Incoming, token: str) -> None:
    who = _identify(token)
    if who is None:
        _handle_orphan(record, message)
        return
    # At a dead address, only the person whom we wrote to is worth an answer.
    if not (who.purpose or (who.user and who.wrote(message))):
        return
    record.user = who.user
    if not message.automatic:
        with translation.override(who.language), timezone.override(who.time_zone):
            (objection(who, message) or _obey(who, message, record)).write_on(record)
            to = Recipient(who.user, who.address, who.language, who.time_zone)
            _answer(record, to, who.club.pk, who.invited.pk if who.invited else None)
    record.save()


def _handle_orphan(record: InboundMail, message: Incoming) -> None:
    """What the address named went with its club, or in a merge. The mail it answers says whose."""
    uids = [each[:UID_LENGTH] for each in message.references]
    sent = Notice.objects.filter(uid__in=uids, topic__startswith=TOPIC_PREFIX).first()
    if sent is None or message.automatic:
        return
    to, club_id = recipient_of(sent), sent.topic.removeprefix(TOPIC_PREFIX)
    if not Correspondent(sent.sent_to, sent.user, None).wrote(message):
        return
    with translation.override(to.language):
        if not Club.objects.filter(pk=club_id).exists():
            why = _("This club was deleted when its last member left.")
        elif Member.objects.filter(club=club_id, user=sent.user_id).exists():
            why = explanations.dead_address()
        else:
            why = str(INVITATION_CLOSED.title)
    record.user = sent.user
    Verdict(Outcome.UNKNOWN_ADDRESS, why).write_on(record)
    _answer(record, to, club_id, sent.params.get("invitation"))
    record.save()


def _identify(token: str) -> Addressee | None:
    if token.startswith(tokens.MEMBER_REPLY):
        member = tokens.member_named_by(token)
        if member is None:
            return None
        purpose = Purpose.REPLY if tokens.opens_member(token, member) else None
        return Addressee(member.user.email, member.user, purpose, club=member.club)
    invitation = tokens.invitation_named_by(token)
    if invitation is None:
        return None
    user = invitation.recipient()
    if user and not user.is_active:
        return None
    purpose = Purpose.REPLY if tokens.read_invitation(token, tokens.INVITATION_REPLY) else None
    address = user.email if user else invitation.email
    return Addressee(address, user, purpose, club=invitation.club, invited=invitation)


def _obey(who: Addressee, message: Incoming, record: InboundMail) -> Verdict:
    record.subject = blanked(message.subject)
    text = blanked(message.text)
    if reading.understand(text) == Unclear(Reason.NOTHING_NEW):
        text = reading.added_to_subject(record.subject, _our_subject(who)) or text
    record.text = text[: answering.MOST_TEXT_KEPT]
    wishes, rest = phrases.split(text)
    intent = reading.understand(rest, Context(today=timezone.localdate(), language=who.language))
    if wishes and intent == Unclear(Reason.NEGATED):
        return Verdict(Outcome.UNCLEAR, what_to_write())
    if not wishes and (verdict := account.obey(who, intent)):
        return verdict
    member = who.club.members().filter(user=who.user).first() if who.user else None
    try:
        if member and who.invited and not wishes and intent in ACCEPTING + DECLINING:
            return _answered_again(member, who.invited, intent)
        if intent in AS_WISH and not wishes:
            wishes = {AS_WISH[intent]}
        if member:
            return _as_member(member, wishes, intent)
        return _as_invited(who, wishes, intent, record)
    except Problem as problem:
        return Verdict(Outcome.REFUSED, problem.detail)


def _our_subject(who: Addressee) -> str:
    return who.club.name if who.user else notices.invitation_headline("")


def _answered_again(member: Member, invitation: ClubInvitation, intent: Intent) -> Verdict:
    """A member's answer to an invitation is no wish to sit out, nor to stop doing so."""
    invitations.accept(member.user, invitation)
    if intent in ACCEPTING:
        return Verdict(Outcome.JOINED, notices.prospect(member))
    said = _("You are in this club already. To leave it, reply “leave the club”.")
    return Verdict(Outcome.INFORMED, said)


def _as_member(member: Member, wishes: set[Wish], intent: Intent) -> Verdict:
    if not wishes:
        outcome = Outcome.INFORMED if intent is Command.HELP else Outcome.UNCLEAR
        return Verdict(outcome, what_to_write())
    welcome = account.end_vacation(member.user, False) if intent is Command.RESUME else ""
    verdict = grant(member, wishes)
    return Verdict(verdict.outcome, "\n".join(filter(None, [welcome, verdict.reason])))


def grant(member: Member, wishes: set[Wish]) -> Verdict:
    changes = wishes - {Wish.STANDINGS}
    if len(changes) > 1:
        return Verdict(Outcome.UNCLEAR, _("It asks for several things. Send one at a time."))
    if Wish.LEAVE in changes and member.club.members().count() == 1:
        warning = _("You are its last member, so leaving deletes the club. Do that on its page:")
        return Verdict(Outcome.REFUSED, f"{warning} {absolute('club', member.club_id)}")
    if Wish.LEAVE in changes:
        membership.remove(member.user, member.club_id, member.user_id)
        return Verdict(
            Outcome.CHANGED, _("You have left the club. A game that you are in goes on.")
        )
    if changes:
        playing = Wish.DEAL_IN in changes
        member = membership.change_member(member.user, member.club_id, member.user_id, playing)
    said = [notices.prospect(member)] if changes or not member.playing else []
    if Wish.STANDINGS in wishes:
        said += [line for lines_for in STATUS_LINES for line in lines_for(member)]
    return Verdict(Outcome.CHANGED if changes else Outcome.INFORMED, "\n".join(said))


def _as_invited(who: Addressee, wishes: set[Wish], intent: Intent, record: InboundMail) -> Verdict:
    invitation = who.invited
    if invitation is None or not invitation.is_open:
        return _as_outsider(who, wishes, intent)
    if wishes == {Wish.DEAL_IN} or (not wishes and intent is Command.YES):
        record.user, said = _join(who.user, invitation)
        return Verdict(Outcome.JOINED, said)
    if intent in DECLINING:
        invitations.decline(invitation)
        return Verdict(Outcome.DECLINED, _("You have declined the invitation to the club."))
    return Verdict(Outcome.INFORMED if intent is Command.HELP else Outcome.UNCLEAR)


def _as_outsider(who: Addressee, wishes: set[Wish], intent: Intent) -> Verdict:
    if who.invited:
        why = absences.of_invitation(who.invited, who.user)
    else:
        why = absences.of_member(who.user, who.club.pk)
    # Whoever says twice that they want out has what they asked for.
    if Wish.LEAVE in wishes or intent in DECLINING:
        return Verdict(Outcome.INFORMED, why)
    advice = _("An organiser of the club can invite you.")
    return Verdict(Outcome.REFUSED, f"{why} {advice}")


@transaction.atomic
def _join(user: User | None, invitation: ClubInvitation) -> tuple[User, str]:
    """The answer is the welcome, so no second one is sent. A refusal leaves no account behind."""
    user, naming = (user, "") if user else invitees.account_by_reply(invitation)
    member = invitations.accept(user, invitation, greets=False)
    return user, "\n".join(filter(None, [notices.prospect(member), naming]))


def what_to_write() -> str:
    lines = [
        _("In reply to a club’s mail, we look for one of these:"),
        _("“sit out” skips the coming matchdays, and “deal me in” ends that."),
        _("“standings” sends you the season as it stands."),
        _("“leave the club” takes you out of it."),
        _("To play a card, reply to the mail about that game."),
    ]
    return "\n".join(lines)


def _answer(record: InboundMail, to: Recipient, club_id: str, invitation_id: str | None) -> None:
    topic = TOPIC_PREFIX + club_id
    if not answering.may_answer(record, f"{topic}:{record.user_id or invitation_id}"):
        return
    params = {
        "mail": record.pk,
        "club": club_id,
        "invitation": invitation_id,
        "language": to.language,
        "time_zone": to.time_zone,
    }
    address = "" if record.user else to.address
    post(ANSWER, user_id=record.user_id, address=address, topic=topic, params=params)
