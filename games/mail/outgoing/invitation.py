"""The invitation. To an unverified address it carries nothing that anyone has typed."""

from datetime import timedelta
from typing import cast

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts.actions.blocks import blocks
from accounts.models import User
from core.links import absolute
from games import store, views
from games.mail import tokens
from games.mail.outgoing import prompts
from games.mail.outgoing.board import Card
from games.mail.outgoing.frame import game_letter, subject_of
from games.mail.tokens import Purpose
from games.models import Invitation
from games.phrases import listed
from games.rulebook import PRESETS
from outbox.kinds import Letter
from outbox.models import Notice
from outbox.recipients import Recipient

SAMPLE_CARDS = (6, 25, 40, 55, 88)


def still_open(notice: Notice) -> tuple[Invitation, views.View] | None:
    table = store.read_table(notice.topic)
    if table is None:
        return None
    for invitation in table.invitations:
        if invitation.pk == notice.params["invitation"] and _is_welcome(invitation, notice.user):
            return invitation, views.seat_view(table, None)
    return None


def _is_welcome(invitation: Invitation, user: User | None) -> bool:
    if user is None:
        return True
    return invitation.is_for(user) and not blocks(user.pk, invitation.inviter_id or "")


def headline(invitation: Invitation, named: bool) -> str:
    if named and invitation.inviter:
        return _("%(name)s invites you to play") % {"name": invitation.inviter.username}
    return _("You are invited to a game of Take 6")


def compose(notice: Notice, to: Recipient) -> Letter | None:
    found = still_open(notice)
    # An account is invited by its name, which says nothing about an address it merely claims.
    if found is None or (to.user and not to.verified):
        return None
    invitation, view = found
    user = cast(User | None, to.user)
    link_token = tokens.for_invitation(invitation, user, Purpose.LINK)
    title = headline(invitation, named=to.verified)
    context = {
        "headline": title,
        "name": view["name"] if to.verified else "",
        "facts": _facts(view, named=to.verified),
        "goal": prompts.goal(view["rules"]),
        "sample": [[Card(number) for number in SAMPLE_CARDS]],
        "link": absolute(f"/invitations/{link_token}"),
    }
    subject = subject_of(view) if to.verified else title
    reply_token = tokens.for_invitation(invitation, user, Purpose.REPLY)
    return game_letter(
        "invitation", context, to, subject, reply_token=reply_token, secrets=[link_token]
    )


def _facts(view: views.View, named: bool) -> list[tuple[str, str]]:
    now = timezone.now()
    step = timedelta(seconds=view["step_seconds"])
    facts = [
        (_("Seats"), str(view["seats"])),
        (_("Time for each move"), timeuntil(now + max(step, timedelta(minutes=1)), now)),
        (_("Rules"), str(PRESETS[view["rules"]["preset"]][0])),
    ]
    seated = (_("At the table"), listed(player["name"] for player in view["players"]))
    return [seated, *facts] if named else facts
