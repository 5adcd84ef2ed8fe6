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
register(Kind("your_turn", turns.compose, push.to_player, _("It is my turn")))
register(Kind("reminder", turns.compose, push.to_player, _("My time is running out")))
register(Kind("moved_for_you", turns.compose, push.to_player, _("A move was made for me")))
register(Kind("game_over", turns.compose, push.to_player, _("A game has ended")))
# Asked for by a reply, so it cannot be switched off and ignores quiet hours.
register(Kind("answer", answers.compose, to_unverified=True))
