"""Pushes about games. They say that something is waiting, and never name a card."""

from datetime import datetime

from games import narration, views
from games.mail.outgoing import invitation, prompts
from games.mail.outgoing.frame import subject_of
from games.mail.outgoing.occasions import occasion_for
from outbox.kinds import Push
from outbox.models import Notice
from outbox.recipients import Recipient


def to_player(notice: Notice, to: Recipient) -> Push | None:
    occasion = occasion_for(notice)
    if occasion is None:
        return None
    view = views.seat_view(occasion.table, occasion.seat)
    detail = occasion.reason or narration.result(view["winners"], view)
    deadline = view["deadline"] if notice.kind in ("your_turn", "reminder") else None
    return Push(
        subject=subject_of(view),
        text="\n".join(filter(None, [occasion.headline or prompts.headline(view), detail])),
        data=_data(notice, view),
        answer_by=deadline and datetime.fromisoformat(deadline),
    )


def to_invitee(notice: Notice, to: Recipient) -> Push | None:
    found = invitation.still_open(notice)
    if found is None:
        return None
    pending, view = found
    data = _data(notice, view) | {"invitation_id": pending.pk}
    return Push(subject=subject_of(view), text=invitation.headline(pending, named=True), data=data)


def _data(notice: Notice, view: views.View) -> dict[str, str]:
    return {"kind": notice.kind, "game_id": view["id"], "version": str(view["version"])}
