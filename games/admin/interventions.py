"""The confirmations of `games.actions.staff`."""

from datetime import timedelta
from typing import ClassVar

from django import forms

from core.staff import log
from core.staff.actions import Action
from core.staff.display import span, written
from games.actions import staff
from games.admin.game_page import surviving
from games.models import Game, Seat
from games.presentation.words import listed
from games.problems import NOT_APPLICABLE

LONGEST_EXTENSION = timedelta(days=30)
NOT_RUNNING = "This game is not running."
NOT_WAITING = "This game is not waiting for any player."


def seat_in_log(seat: Seat) -> str:
    return f"seat {seat.number}" + (f" ({log.account(seat.user_id)})" if seat.user_id else "")


def is_of_a_season(game: Game) -> bool:
    return game.started_at is not None and game.host_seat is None


def holders(seats: list[Seat]) -> str:
    return str([(seat.number, seat.user_id, seat.resigned) for seat in seats])


class Intervention(Action[Game]):
    permissions: ClassVar[tuple[str, ...]] = ("games.change_game",)

    def particulars(self) -> str:
        seats = sorted(self.target.seats.all(), key=lambda seat: seat.number)
        players = listed(seat.name for seat in seats) or "nobody"
        return f"{self.target.status.capitalize()}, with {players}."

    def game(self) -> Game:
        return self.target

    def intervene(self, game_id: str) -> None:
        raise NotImplementedError

    def perform(self) -> None:
        faults: list[str] = []
        with surviving(self.target, faults):
            self.intervene(self.target.pk)
        if faults:
            detail = f"This game's stored state is broken ({faults[0]}). It can still be cancelled."
            raise NOT_APPLICABLE(detail)


class ExtendDeadline(Intervention):
    name, label, is_offered_in_lists = "extend", "Extend the deadline", True
    explanation = (
        "Adds time to the open step. If its deadline has passed, the time counts from now. "
        "A paused game stays paused, and has that much longer once it goes on."
    )

    amount = forms.IntegerField(label="By", min_value=1, max_value=100_000, initial=1)
    unit = forms.ChoiceField(
        choices=[(unit, unit) for unit in ("minutes", "hours", "days")], initial="days"
    )

    def clean(self) -> None:
        if not self.errors and self._extension() > LONGEST_EXTENSION:
            self.add_error(
                "amount", f"At most {LONGEST_EXTENSION.days} days. For longer, pause it."
            )

    def objection(self) -> str:
        return "" if self.target.is_running and not self.target.step_closed_at else NOT_WAITING

    def particulars(self) -> str:
        game, clock = self.target, ""
        if game.deadline:
            clock = f" The deadline is {written(game.deadline)}."
        elif game.time_left:
            clock = f" It has {span(game.time_left)} left."
        return super().particulars() + clock

    def state(self) -> str:
        return f"{self.target.step} {self.target.deadline} {self.target.time_left}"

    def summary(self) -> str:
        return f"Extended the deadline of step {self.target.step} by {span(self._extension())}."

    def intervene(self, game_id: str) -> None:
        staff.extend_deadline(game_id, self._extension())

    def _extension(self) -> timedelta:
        return timedelta(**{self.cleaned_data["unit"]: self.cleaned_data["amount"]})


class Pause(Intervention):
    name, label, is_offered_in_lists = "pause", "Pause", True
    log_entry = "Paused the game."
    explanation = (
        "Stops the clock and refuses moves until staff resume it. Moves already made stay."
    )

    def objection(self) -> str:
        if self.target.pause_reason == staff.STAFF:
            return "Staff have paused this game already."
        return "" if self.target.is_running else NOT_RUNNING

    def warning(self) -> str:
        if is_of_a_season(self.target):
            return "A season dealt this game, and calls it off if it stays paused for 3 days."
        return ""

    def intervene(self, game_id: str) -> None:
        staff.pause(game_id)


class Resume(Intervention):
    name, label, is_offered_in_lists = "resume", "Resume", True
    log_entry = "Resumed the game."
    explanation = "The clock goes on with the time that was left, and whoever is awaited is told."

    def objection(self) -> str:
        return "" if self.target.pause_reason == staff.STAFF else "Staff have not paused this game."

    def warning(self) -> str:
        if self.target.step_closed_at or any(seat.is_present for seat in self.target.seats.all()):
            return ""
        return "Everyone is on autopilot, so it stays paused until a player comes back."

    def intervene(self, game_id: str) -> None:
        staff.resume(game_id)


class MoveForMissing(Intervention):
    name, label = "move", "Move for the missing players"
    explanation = (
        "A bot moves now for everyone who is awaited, and they are told. "
        "It does not count as a missed deadline."
    )

    def objection(self) -> str:
        return "" if self.target.step_is_open else NOT_WAITING

    def warning(self) -> str:
        return f"Awaited: {listed(seat.name for seat in self._awaited())}."

    def state(self) -> str:
        return f"{self.target.step} {holders(self._awaited())}"

    def summary(self) -> str:
        seats = listed(seat_in_log(seat) for seat in self._awaited())
        return f"Moved for {seats} in step {self.target.step}."

    def intervene(self, game_id: str) -> None:
        staff.move_for_missing(game_id)

    def _awaited(self) -> list[Seat]:
        return list(self.target.seats.filter(awaited=True).order_by("number"))


class Retry(Intervention):
    name, label, is_offered_in_lists = "retry", "Retry now", True
    explanation = "Runs what failed again, without the wait. If it fails again, the page says so."

    def objection(self) -> str:
        return "" if self.target.failures else "Nothing has failed in this game."

    def summary(self) -> str:
        return f"Retried step {self.target.step}."

    def intervene(self, game_id: str) -> None:
        staff.retry(game_id)


class Cancel(Intervention):
    name, label, is_offered_in_lists, is_final = "cancel", "Cancel the game", True, True
    log_entry = "Cancelled the game."
    explanation = "Ends the game with no winner, and tells the players. This cannot be undone."

    def objection(self) -> str:
        return "This game has ended." if self.target.has_ended else ""

    def warning(self) -> str:
        is_rated = self.target.rated and self.target.is_running
        return "It will count for nobody’s rating." if is_rated else ""

    def state(self) -> str:
        """Whoever cancels a game that never started does not mean to end a running one."""
        return str(self.target.started_at)

    def intervene(self, game_id: str) -> None:
        staff.cancel(game_id)
