"""Playing again with the same people and the same rules."""

from django.utils.translation import gettext as _

from accounts.models import User
from core.problems import Problem
from core.screening import unwelcome_word
from games.actions import creation, invitations, lobby, seating
from games.actions.changing import changing, creating
from games.models import Game, Invitation, Status, Visibility
from games.problems import CANNOT_JOIN, GAME_ENDED, GAME_NOT_ENDED, GAME_STARTED
from games.tables.absences import Absence, absence
from games.tables.table import LockedTable, Table


def on_offer(ended: Game) -> Game | None:
    """Its rematch, unless that was cancelled."""
    if ended.rematch_id is None:
        return None
    return Game.objects.filter(pk=ended.rematch_id).exclude(status=Status.CANCELLED).first()


def rematch(user: User, game_id: str, salt: str = "", may_offer: bool = True) -> tuple[Table, bool]:
    """The new game, and whether this call made it. Whoever asks second joins the first's game.

    An offer invites everyone, so a door whose user only meant to join says `may_offer=False`.
    """
    with changing(game_id) as ended:
        ended.seat_for(user)
        if not ended.game.has_ended:
            raise GAME_NOT_ENDED()
        offered = on_offer(ended.game)
        if offered is None:
            if not may_offer:
                raise GAME_ENDED(_("The rematch was cancelled. You can ask for another."))
            table = _offer(ended, user, salt)
            ended.game.rematch = table.game
            return table, True
    try:
        table, _is_new = lobby.join(user, offered.pk, offered.invite_code, salt)
    except Problem as problem:
        # To whoever asked from the ended game, "this game" would mean that one.
        if problem.type is CANNOT_JOIN and absence(offered, user) is Absence.REMOVED:
            raise CANNOT_JOIN(_("The host has removed you from the rematch.")) from problem
        raise
    return table, False


def decline(user: User, offered: Game) -> None:
    """Free the seat that is held for the user, or that they have taken. Repeating it succeeds."""
    pending = offered.invitations.filter(status=Invitation.Status.PENDING)
    for invitation in pending.filter(Invitation.addressed_to(user)):
        invitations.decline_for_recipient(invitation)
    if offered.seats.filter(user=user, resigned=False).exists():
        if offered.is_running:
            raise GAME_STARTED(_("The rematch has begun. To leave it, resign in that game."))
        lobby.leave(user, offered.pk)


def _offer(ended: LockedTable, host: User, salt: str) -> Table:
    # A game with no host is named after a matchday, of which its rematch is no part.
    keeps_name = ended.game.host_seat and not unwelcome_word(ended.game.name)
    setup = creation.Setup(
        seats=ended.game.seat_count,
        name=ended.game.name if keeps_name else "",
        visibility=Visibility.PRIVATE if host.is_guest else ended.game.visibility,
        rules=ended.game.rules,
        step_seconds=ended.game.step_seconds,
        allow_vacation=ended.game.allow_vacation,
        ask_rows=ended.game.ask_rows,
        rated=ended.game.rated,
        bots=[seat.bot for seat in ended.seats if seat.bot],
        salt=salt,
    )
    others = User.objects.filter(seats__game=ended.game, is_active=True).exclude(pk=host.pk)
    others = others.exclude(pk__in=host.blocks.values("blocked"))  # they could not sit down
    with creating(creation.new_game(host, setup)) as table:
        creation.seat_founders(table, host, setup)
        for other in others.order_by("seats__number"):
            invitations.issue(table, host, Invitation(user=other, name=other.username))
        seating.start_if_full(table)
    return table
