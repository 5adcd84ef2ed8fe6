"""Telling people of a change that is not their turn. Each gets one notice for one change."""

from datetime import datetime

from accounts.actions.blocks import kept_apart
from games.actions import allowances
from games.models import Invitation, Seat
from games.models.record import has_timed_out
from games.tables.table import LockedTable
from outbox.models import Notice
from outbox.notices import Post


def of_extension(table: LockedTable) -> None:
    is_paused = table.game.paused_at is not None
    for seat in table.seats:
        if seat.is_present:
            news = "time_added" if is_paused else "extended"
            _tell(table, seat, "clock_changed", news, at_once=is_paused)


def of_earlier_deadline(table: LockedTable, step: int, deadline: datetime | None) -> None:
    """`step` and `deadline` are as they were before the change, which may have ended a hold."""
    game = table.game
    if game.step == step and game.deadline and deadline and game.deadline < deadline:
        for seat in table.seats:
            if seat.has_to_move and allowances.may_tell_of_shortening(table, seat):
                _tell(table, seat, "clock_changed", "shortened")


def of_pause(table: LockedTable) -> None:
    """A digest shows no paused game, so this does not wait for one."""
    told = {post.user_id for post in table.notices if post.kind == "moved_for_you"}
    for seat in table.seats:
        if seat.is_person and seat.user_id not in told and not _has_just_timed_out(table, seat):
            table.notify(seat, "clock_changed", news="paused", step=table.game.step, at_once=True)


def of_resumption(table: LockedTable, reason: str) -> None:
    for seat in table.seats:
        has_caused_it = reason == "returned" and seat.is_present
        if seat.is_person and not has_caused_it:
            _tell(table, seat, "clock_changed", "resumed" if reason == "staff" else reason)


def of_handover(table: LockedTable, seat: Seat, former_id: str | None) -> None:
    _tell(table, seat, "seat_changed", "given", at_once=True)
    if former_id:
        table.notices.append(Post("seat_lost", former_id, topic=table.game.id))


def of_the_lobby(table: LockedTable, host: Seat | None, invited: list[Invitation]) -> None:
    """`host` and `invited` are as they were before the change."""
    game = table.game
    if host and game.host_seat and not any(seat is host for seat in table.seats):
        _tell(table, table.seat(game.host_seat), "seat_changed", "host", at_once=True)
    for invitation in invited:
        if invitation.status in (Invitation.Status.LAPSED, Invitation.Status.REVOKED):
            _tell_invitee(table, invitation)


def _tell_invitee(table: LockedTable, invitation: Invitation) -> None:
    """Only an account that it reached: a stranger who ignored one mail gets no second."""
    params = {"is_revoked": invitation.status == Invitation.Status.REVOKED}
    sent = Notice.objects.filter(topic=table.game.id, kind="invitation", status=Notice.Status.SENT)
    if not sent.filter(params__invitation=invitation.pk).exists():
        return
    user = invitation.recipient()
    told = {post.user_id for post in table.notices if post.kind == "invitation_lapsed"}
    if user and user.pk not in told and not kept_apart(user.pk, invitation.inviter_id or ""):
        table.notices.append(Post("invitation_lapsed", user.pk, topic=table.game.id, params=params))


def _tell(table: LockedTable, seat: Seat, kind: str, news: str, at_once: bool = False) -> None:
    """If this change also announces the player's turn, that notice carries the news."""
    params = {"news": news, "step": table.game.step, "at_once": at_once}
    for post in table.notices:
        if (post.kind, post.user_id) == ("your_turn", seat.user_id) and post.params:
            post.params.update(params)
            return
    table.notices.append(Post(kind, seat.user_id, topic=table.game.id, params=params))


def _has_just_timed_out(table: LockedTable, seat: Seat) -> bool:
    """The notice of that miss tells of the pause too."""
    game = table.game
    return game.step_opened_at == table.now and has_timed_out(seat, game.step - 1)
