"""The notices about seats before the start: a removal, and an invitation that is stuck."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from core.links import absolute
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


Teller = Callable[[Notice, Table], News | None]


def _removed(notice: Notice, table: Table) -> News | None:
    if table.seat_of(notice.user_id):
        return None
    advice = _("You can come back only if you are invited again.")
    return News(Absence.REMOVED.text, advice, (_("Find another game"), absolute("lobby")))


def _invitation_stuck(notice: Notice, table: Table) -> News | None:
    invitation = table.invitation(notice.params["invitation"])
    seat = table.seat_of(notice.user_id)
    if not invitation or not seat or seat.muted or invitation.obstacle != notice.params["obstacle"]:
        return None
    address = invitation.email if invitation.inviter_id == notice.user_id else ""
    who = address or invitation.name or _("Someone")
    advice = _("The invitation still holds a seat. Revoke it to let someone else in.")
    button = (_("See the seats"), absolute("game", table.game.id))
    return News(f"{who}: {OBSTACLES[invitation.obstacle]}", advice, button)


def _letter(tell: Teller, notice: Notice, to: Recipient) -> Letter | None:
    table = store.read_table(notice.topic)
    if table is None or (news := tell(notice, table)) is None:
        return None
    subject = words.subject_of(views.seat_view(table, None))
    paragraphs = [news.headline, news.advice]
    return simple_letter(to, subject, paragraphs, button=news.button, optional=True)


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
