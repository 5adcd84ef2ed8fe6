"""Which games need looking at, and what one game is waiting for."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from core.staff.display import relative, span
from games.actions import clock, mail_holds
from games.models import Game, Seat, Status
from games.presentation.words import listed

# A closed step is resolved in milliseconds, or by the next sweep.
LONGEST_RESOLUTION = timedelta(minutes=1)
CANCEL_REASONS = {
    "staff": "by staff",
    "called_off": "by its season",
    "abandoned": "since nobody was playing it",
    "expired": "since it never started",
}


def conditions() -> dict[str, Q]:
    now = timezone.now()
    late = Q(deadline__lt=now) | Q(step_closed_at__lt=now - LONGEST_RESOLUTION)
    # Both kinds have a due_at, and asking for one lets the database use its index.
    is_due = Q(due_at__isnull=False)
    return {
        "overdue": is_due & Q(status=Status.ACTIVE) & late,
        "failing": is_due & Q(failures__gt=0),
        "postponed": Q(pk__in=mail_holds.in_force().values("game")),
    }


def states_of(game: Game) -> list[str]:
    troubles = {"overdue": is_overdue(game), "failing": game.failures}
    return [game.status, *(name for name, applies in troubles.items() if applies)]


def is_overdue(game: Game) -> bool:
    due = game.step_closed_at + LONGEST_RESOLUTION if game.step_closed_at else game.deadline
    return game.status == Status.ACTIVE and due is not None and due < timezone.now()


def diagnosis(game: Game, seats: Sequence[Seat]) -> tuple[str, str]:
    """A tone and a few sentences, for whoever was told that this game is stuck."""
    if game.failures:
        tries = "once" if game.failures == 1 else f"{game.failures} times"
        again = f" The server tries again {relative(game.due_at)}." if game.due_at else ""
        return "bad", f"Moving this game on has failed {tries}: {game.last_error}.{again}"
    if game.has_ended:
        return "plain", _ending(game)
    if game.status == Status.OPEN:
        return "plain", f"Waiting for players: {len(seats)} of {game.seat_count} seats are taken."
    if game.status == Status.PAUSED:
        return "wait", _pause(game, seats)
    if is_overdue(game):
        return "bad", f"{_wait(game, seats)} The sweep should have moved it on: check the workers."
    return "good", _wait(game, seats)


def _ending(game: Game) -> str:
    when = f" {relative(game.ended_at)}" if game.ended_at else ""
    if game.status == Status.FINISHED:
        return f"Finished{when}."
    return f"Cancelled{when} {CANCEL_REASONS.get(game.cancel_reason, '')}".strip() + "."


def _pause(game: Game, seats: Sequence[Seat]) -> str:
    if expiry := clock.expires_at(game):
        return (
            "Paused, since every player is on autopilot. It goes on when one of them comes back, "
            f"and is cancelled {relative(expiry)} otherwise."
        )
    since = f" {relative(game.paused_at)}" if game.paused_at else ""
    left = f", with {span(game.time_left)} left to move" if game.time_left else ""
    names = listed(seat.name for seat in seats if seat.has_to_move)
    then = f" It will then wait for {names}." if names else ""
    return f"Paused by staff{since}{left}. Only staff can resume it.{then}"


def _wait(game: Game, seats: Sequence[Seat]) -> str:
    if game.step_closed_at:
        return f"The last move came in {relative(game.step_closed_at)}, and is not resolved yet."
    awaited = [seat for seat in seats if seat.awaited]
    # An autopilot moves last, so it holds up nothing while a person is awaited.
    names = listed(seat.name for seat in [s for s in awaited if s.is_present] or awaited)
    since = f", asked {relative(game.step_opened_at)}" if game.step_opened_at else ""
    sentences = [f"Waiting for {names}{since}."]
    if game.held_until and game.held_until > timezone.now():
        sentences.append(
            f"The clock stands still for a vacation that ends {relative(game.held_until)}."
        )
    if game.deadline:
        verb = "was" if is_overdue(game) else "is"
        sentences.append(f"The deadline {verb} {relative(game.deadline)}.")
    for held in mail_holds.in_force().filter(game=game):
        sentences.append(f"It was put off by {span(held.total)}, since {held.get_cause_display()}.")
    return " ".join(sentences)
