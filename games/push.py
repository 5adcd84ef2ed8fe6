"""Pushes about games. They say that something is waiting, and never name a card."""

from datetime import datetime

from games.notices import departures, occasions
from games.notices.occasions import occasion_for
from games.presentation import shapes, views, words
from games.presentation.words import subject_of
from outbox.kinds import Push, Recipient
from outbox.models import Notice


def to_player(notice: Notice, to: Recipient) -> Push | None:
    occasion = occasion_for(notice)
    if occasion is None:
        return None
    view = views.seat_view(occasion.table, occasion.seat)
    detail = occasion.reason or words.result(view["winners"], view["players"])
    is_asked = occasion.seat.awaited and notice.kind != "moved_for_you"
    deadline = view["deadline"] if is_asked else None
    return Push(
        subject=subject_of(view),
        text="\n".join(filter(None, [occasion.headline or words.headline(view), detail])),
        data=_data(notice, view),
        not_before=occasions.held_until(notice, occasion),
        answer_by=datetime.fromisoformat(deadline) if deadline else None,
    )


def to_invitee(notice: Notice, to: Recipient) -> Push | None:
    found = occasions.open_invitation(notice)
    if found is None:
        return None
    pending, view = found
    data = _data(notice, view) | {"invitation_id": pending.pk}
    return Push(
        subject=subject_of(view), text=words.invitation_headline(pending, named=True), data=data
    )


def to_outsider(notice: Notice, to: Recipient) -> Push | None:
    departure = departures.departure_for(notice)
    if departure is None:
        return None
    view = views.seat_view(departure.table, None)
    text = f"{departure.headline}\n{departure.reason}"
    return Push(subject=subject_of(view), text=text, data=_data(notice, view))


def _data(notice: Notice, view: shapes.View) -> dict[str, str]:
    return {"kind": notice.kind, "game_id": view["id"], "version": str(view["version"])}
