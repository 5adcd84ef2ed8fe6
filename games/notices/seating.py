"""The notices about seats before the start: a removal, a stuck invitation, a seat set free."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from accounts.models import User
from core.links import absolute
from games.links import tokens
from games.models import Invitation, Status
from games.presentation import views, words
from games.presentation.invitations import OBSTACLES
from games.tables import store
from games.tables.absences import Absence
from games.tables.table import Table
from outbox.kinds import Kind, Letter, Push, Recipient
from outbox.mail.layout import simple_letter
from outbox.models import Notice


@dataclass(frozen=True)
class News:
    headline: str
    advice: str
    button: tuple[str, str]
    reply_token: str = ""


Teller = Callable[[Notice, Table], News | None]


def _removed(notice: Notice, table: Table) -> News | None:
    if table.seat_of(notice.user_id):
        return None
    advice = _("You can come back only if you are invited again.")
    button = (_("Find another game"), absolute("lobby"))
    return News(Absence.REMOVED.text, advice, button, tokens.for_no_seat(table.game.id))


def _invitation_stuck(notice: Notice, table: Table) -> News | None:
    invitation = table.invitation(notice.params["invitation"])
    seat = table.seat_of(notice.user_id)
    if not invitation or not seat or seat.muted or invitation.obstacle != notice.params["obstacle"]:
        return None
    advice = _("The invitation still holds a seat. Revoke it to let someone else in.")
    button = (_("See the seats"), absolute("game", table.game.id))
    return News(f"{_invitee(invitation, notice)}: {OBSTACLES[invitation.obstacle]}", advice, button)


def _invitation_declined(notice: Notice, table: Table) -> News | None:
    invitation = table.game.invitations.filter(pk=notice.params["invitation"]).first()
    if invitation is None:
        return None
    said = _("%(name)s has declined the invitation.") % {"name": _invitee(invitation, notice)}
    return _of_a_free_seat(notice, table, said)


def _seat_freed(notice: Notice, table: Table) -> News | None:
    leaver = User.objects.filter(pk=notice.params.get("left_by"), is_active=True).first()
    if leaver is None:
        return _of_a_free_seat(notice, table, _("A seat in your game has become free."))
    if table.seat_of(leaver.pk):
        return None
    return _of_a_free_seat(notice, table, _("%(name)s has left the game.") % {"name": leaver.label})


def _of_a_free_seat(notice: Notice, table: Table, headline: str) -> News | None:
    seat = table.seat_of(notice.user_id)
    if not (seat and table.game.status == Status.OPEN and table.free_seats > 0) or seat.muted:
        return None
    advice = _("The game waits for that seat. Invite someone else, or fill it on the game’s page.")
    return News(headline, advice, (_("See the seats"), absolute("game", table.game.id)))


def _invitee(invitation: Invitation, notice: Notice) -> str:
    address = invitation.email if invitation.inviter_id == notice.user_id else ""
    return address or invitation.label or _("Someone")


def _letter(tell: Teller, notice: Notice, to: Recipient) -> Letter | None:
    table = store.read_table(notice.topic)
    if table is None or (news := tell(notice, table)) is None:
        return None
    subject = words.subject_of(views.seat_view(table, None))
    paragraphs = [news.headline, news.advice]
    letter = simple_letter(to, subject, paragraphs, button=news.button, optional=True)
    reply_to = tokens.reply_address(news.reply_token)
    return replace(letter, reply_to=reply_to, reply_token=news.reply_token) if reply_to else letter


def _push(tell: Teller, notice: Notice, to: Recipient) -> Push | None:
    table = store.read_table(notice.topic)
    if table is None or (news := tell(notice, table)) is None:
        return None
    return Push(
        subject=words.subject_of(views.seat_view(table, None)),
        text=f"{news.headline}\n{news.advice}",
        data={"kind": notice.kind, "game_id": table.game.id, "version": str(table.game.version)},
    )


def _kind(name: str, tell: Teller, follows: str) -> Kind:
    return Kind(name, partial(_letter, tell), partial(_push, tell), follows=follows)


REMOVED = _kind("removed", _removed, follows="game_over")
INVITATION_STUCK = _kind("invitation_stuck", _invitation_stuck, follows="invitation")
INVITATION_DECLINED = _kind("invitation_declined", _invitation_declined, follows="invitation")
SEAT_FREED = _kind("seat_freed", _seat_freed, follows="invitation")
