"""What someone who is invited, and has no seat yet, can ask for."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.links import absolute
from core.problems import Problem
from games.actions import invitations, invitees
from games.mail.incoming.answering import Outcome, Verdict
from games.mail.incoming.correspondents import Correspondent
from games.mail.reading import Command, Intent
from games.models import Invitation
from games.problems import INVITATION_CLOSED
from games.tables import absences


def obey(who: Correspondent, invitation: Invitation, intent: Intent) -> tuple[Verdict, User | None]:
    """The verdict, and the invitee's account, which joining may have made."""
    if invitation.status != Invitation.Status.PENDING:
        return Verdict(Outcome.REFUSED, _why_closed(who, invitation)), who.user
    if intent in (Command.JOIN, Command.YES, Command.REMATCH):
        try:
            return _join(who, invitation)
        except Problem as problem:
            return Verdict(Outcome.REFUSED, problem.detail), who.user
    if intent in (Command.DECLINE, Command.NO):
        invitations.decline_for_recipient(invitation)
        return Verdict(Outcome.DECLINED), who.user
    outcome = Outcome.INFORMED if intent in (Command.HELP, Command.STATUS) else Outcome.UNCLEAR
    return Verdict(outcome, _("Your seat is still held for you.")), who.user


def free_second_seat(invitation: Invitation) -> Verdict:
    invitations.decline_for_recipient(invitation)
    return Verdict(Outcome.CHANGED, _("You keep your seat, and the second one is free."))


def _why_closed(who: Correspondent, invitation: Invitation) -> str:
    why = absences.of_invitation(invitation.game, invitation)
    if why is None and who.user:
        why = absences.absence(invitation.game, who.user)
    if why is None:
        return _(
            "This invitation has been used. Its seat belongs to the account that accepted it, "
            "and that account gets the game’s mail."
        )
    if why is absences.Absence.INVITED_AGAIN:
        return f"{why.text} {absences.USE_THE_OTHER}"
    advice = _("You can start a game of your own, or join an open one.")
    return f"{INVITATION_CLOSED.title} {why.text}\n{advice} {absolute('lobby')}"


def _join(who: Correspondent, invitation: Invitation) -> tuple[Verdict, User]:
    if who.user:
        invitations.accept(who.user, invitation.pk)
        return Verdict(Outcome.JOINED), who.user
    # A join that is refused leaves no account behind.
    with transaction.atomic():
        user, said = invitees.account_by_reply(invitation)
        invitations.accept(user, invitation.pk)
    return Verdict(Outcome.JOINED, said), user
