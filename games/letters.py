"""The kinds of notice that games post."""

from django.utils.translation import gettext_lazy as _

from games import push
from games.mail.outgoing import answers, invitation, turns
from outbox.kinds import Kind, register

register(
    Kind(
        "invitation",
        invitation.compose,
        push.to_invitee,
        _("Someone invites me"),
        to_unverified=True,
    )
)
for name, label in {
    "your_turn": _("It is my turn"),
    "reminder": _("My time is running out"),
    "moved_for_you": _("A move was made for me"),
    "game_over": _("A game has ended"),
}.items():
    register(Kind(name, turns.compose, push.to_player, label, newest_only=True))
# Asked for by a reply, so it cannot be switched off and ignores quiet hours.
register(Kind("answer", answers.compose, to_unverified=True))
