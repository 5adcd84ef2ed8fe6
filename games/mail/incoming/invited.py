"""What someone who is invited, and has no seat yet, can ask for."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actions.sign_up import account_for_address
from accounts.models import User
from core.problems import Problem
from games.actions import invitations
from games.mail.incoming.answering import Outcome, Verdict
from games.mail.incoming.correspondents import Correspondent
from games.mail.reading import Command, Intent
from games.models import Invitation
from games.problems import INVITATION_CLOSED


def obey(who: Correspondent, invitation: Invitation, intent: Intent) -> tuple[Verdict, User | None]:
    """The verdict, and the invitee's account, which joining may have made."""
    if invitation.status != Invitation.Status.PENDING:
        return Verdict(Outcome.REFUSED, str(INVITATION_CLOSED.title)), who.user
    if intent in (Command.JOIN, Command.YES, Command.REMATCH):
        try:
            return Verdict(Outcome.JOINED), _join(who, invitation)
        except Problem as problem:
            return Verdict(Outcome.REFUSED, problem.detail), who.user
    if intent in (Command.DECLINE, Command.NO):
        invitations.decline_for_recipient(invitation)
        return Verdict(Outcome.DECLINED), who.user
    outcome = Outcome.INFORMED if intent in (Command.HELP, Command.STATUS) else Outcome.UNCLEAR
    return Verdict(outcome, _("Your seat is still held for you.")), who.user


@transaction.atomic
def _join(who: Correspondent, invitation: Invitation) -> User:
    """A join that is refused leaves no account behind."""
    user = who.user
    if user is None:
        user, _is_new = account_for_address(
            who.address, invitation.name, invitation.language, invitation.time_zone
        )
    invitations.accept(user, invitation.pk)
    return user
