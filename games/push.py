"""Pushes about games. They say that something is waiting, and never name a card."""

from datetime import datetime

from django.db.models import F
from django.utils.translation import gettext as _

from games.models import Seat, Status
from games.notices import departures, occasions
from games.notices.occasions import occasion_for
from games.presentation import shapes, views, words
from games.presentation.words import subject_of
from games.tables import listings
from outbox import preferences
from outbox.kinds import Push, Recipient
from outbox.models import Notice
from outbox.push.waiting import Waiting

# A push has 4,096 bytes in all.
MOST_NAMED, LONGEST_NAME, MOST_IDS = 3, 24, 50


def to_player(notice: Notice, to: Recipient) -> Push | None:
    occasion = occasion_for(notice)
    if occasion is None:
        return None
    view = views.seat_view(occasion.table, occasion.seat)
    detail = occasion.reason or words.result(view["winners"], view["players"])
    is_asked = occasion.seat.has_to_move and notice.kind != "moved_for_you"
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
    farewell = departures.farewell_for(notice)
    if farewell is None:
        return None
    view = views.seat_view(farewell.table, None)
    text = f"{farewell.headline}\n{farewell.reason}"
    return Push(subject=subject_of(view), text=text, data=_data(notice, view))


def also_waiting(notice: Notice) -> Waiting:
    """The data has every game that awaits the player. The words leave out what they silenced."""
    assert notice.user
    seats = Seat.objects.filter(
        user=notice.user, awaited=True, resigned=False, autopilot=False, game__status=Status.ACTIVE
    ).order_by(F("game__deadline").asc(nulls_last=True), "game_id")
    games = list(seats.values_list("game_id", "game__name", "game__deadline", "muted"))
    wanted = preferences.of(notice.user.pk).kinds[notice.channel]
    own_turn = notice.topic if notice.kind in ("your_turn", "reminder") else ""
    own_invitation = notice.topic if notice.kind == "invitation" else ""
    others = [
        (name[:LONGEST_NAME] or f"#{game_id[:6]}", deadline)
        for game_id, name, deadline, muted in games
        if wanted["your_turn"] and not muted and game_id != own_turn
    ]
    invitations = listings.invitations_for(notice.user).exclude(game=own_invitation)
    if wanted["invitation"] and invitations.exists():
        others.append((_("an invitation"), None))
    names = ", ".join(name for name, _deadline in others[:MOST_NAMED])
    if len(others) > MOST_NAMED:
        names += f" (+{len(others) - MOST_NAMED})"
    return Waiting(
        line=_("Also waiting for you: %(games)s") % {"games": names} if others else "",
        data={"waiting_games": ",".join(game[0] for game in games[:MOST_IDS])},
        deadlines=[deadline for _name, deadline in others],
    )


def _data(notice: Notice, view: shapes.View) -> dict[str, str]:
    return {"kind": notice.kind, "game_id": view["id"], "version": str(view["version"])}
