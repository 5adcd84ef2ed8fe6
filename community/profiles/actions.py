"""Inviting a player in one tap."""

from django.db import transaction

from accounts.models import User
from games.actions import creation, invitations
from games.models import Invitation, Visibility


@transaction.atomic
def challenge(user: User, opponent_id: str, rated: bool = False) -> str:
    """The id of a private game for the two: the one that waits for the opponent, or a new one.

    If the invitation is refused, there is no game.
    """
    waiting = Invitation.objects.filter(
        inviter=user,
        user=opponent_id,
        status=Invitation.Status.PENDING,
        game__seats__user=user,
        game__seat_count=2,
        game__visibility=Visibility.PRIVATE,
        game__rated=rated,
    )
    if invitation := waiting.first():
        return invitation.game_id
    game_id = creation.create_game(user, creation.Setup(seats=2, rated=rated)).game.id
    invitations.invite(user, game_id, invitations.Invitee(user_id=opponent_id))
    return game_id
