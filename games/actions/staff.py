"""What an operator can do for a game. The players see each of these as an event."""

from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.actions.blocks import kept_apart
from accounts.models import User
from core.queue import enqueue
from core.times import rfc3339
from games.actions import automatic, clock, ending, presence, seating, steps, telling
from games.actions.changing import changing
from games.models import Game, Seat, Source, Status
from games.problems import ALREADY_SEATED, GAME_ENDED, GAME_NOT_STARTED, NOT_APPLICABLE, PEOPLE_ONLY
from games.tables import people_only
from games.tables.table import LockedTable

STAFF = "staff"
# What a seat's player has chosen or done, and the next one does not inherit.
PERSONAL_FIELDS = ("misses", "autopilot", "resigned", "auto_row", "ask_specials", "muted")


def extend_deadline(game_id: str, by: timedelta) -> None:
    """A paused game has no deadline, so it gets the time once it goes on."""
    with changing(game_id) as table:
        game = table.game
        if game.status == Status.PAUSED and game.step_closed_at is None:
            game.time_left = (game.time_left or timedelta(0)) + by
            clock.remind_again(game, by, game.time_left)
        else:
            _check_step_is_open(game)
            game.deadline = max(game.deadline or table.now, table.now) + by
            clock.remind_again(game, by, game.deadline - table.now)
        table.record("deadline_extended", deadline=rfc3339(game.deadline), reason=STAFF)
        telling.of_extension(table)


def pause(game_id: str) -> None:
    with changing(game_id) as table:
        _check_running(table.game)
        if table.game.pause_reason != STAFF:
            presence.pause(table, STAFF)


def resume(game_id: str) -> None:
    with changing(game_id) as table:
        if table.game.status != Status.PAUSED:
            raise NOT_APPLICABLE(_("This game is not paused."))
        if table.game.pause_reason != STAFF:
            raise NOT_APPLICABLE(_("Everyone is on autopilot: it resumes when a player returns."))
        presence.resume(table, STAFF)


def move_for_missing(game_id: str) -> None:
    """Does not count as a missed deadline."""
    game = Game.objects.get(pk=game_id)
    _check_step_is_open(game)
    automatic.move_for(
        game_id,
        lambda table: (
            automatic.for_everyone_missing(table, Source.STAFF)
            if table.game.step == game.step
            else {}
        ),
    )


def retry(game_id: str) -> None:
    with changing(game_id) as table:
        if not table.game.failures:
            raise NOT_APPLICABLE(_("Nothing has failed in this game."))
        table.game.clear_failures()
        table.record("resolution_retried", step=table.game.step, reason=STAFF)
        enqueue("games.tend", game_id)


def start_autopilot(game_id: str, seat_number: int) -> None:
    with changing(game_id) as table:
        seat = _seat_of_a_person(table, seat_number)
        if not seat.autopilot:
            presence.start_autopilot(table, seat, STAFF)
            table.notify(seat, "moved_for_you", step=table.game.step, by_staff=True)


def send_turn_mail(game_id: str, seat_number: int) -> None:
    """With fresh links. It changes nothing in the game, so it is no event."""
    with changing(game_id) as table:
        seat = _seat_of_a_person(table, seat_number)
        if not seat.has_to_move:
            raise NOT_APPLICABLE(_("This game is not waiting for that player."))
        table.notify(seat, "your_turn", step=table.game.step, at_once=True)


def give_seat(game_id: str, seat_number: int, user: User) -> None:
    """The new player takes over the hand, the score and any move already made.

    A resigned seat can be given too, even back to whoever resigned it.
    """
    with changing(game_id) as table:
        _check_running(table.game)
        seat = next((each for each in table.seats if each.number == seat_number), None)
        if seat is None or not seat.resigned:
            seat = _seat_of_a_person(table, seat_number)
        _check_may_take(table, seat, user)
        former_id = seat.user_id if seat.user_id != user.pk else None
        seating.occupy(table, seat, user)
        for name in PERSONAL_FIELDS:
            setattr(seat, name, getattr(Seat(), name))
        table.hands[seat.number].queue = []
        table.record("seat_reassigned", seat=seat.number, user_id=user.pk, reason=STAFF)
        clock.follow_vacation(table, seat)
        steps.announce_turn(table, seat)
        presence.pause_or_resume(table)
        telling.of_handover(table, seat, former_id)


def rename(game_id: str, name: str) -> None:
    """It changes nothing in the play, so it is no event."""
    with changing(game_id) as table:
        table.game.name = name


def cancel(game_id: str) -> None:
    with changing(game_id) as table:
        if table.game.status == Status.FINISHED:
            raise GAME_ENDED()
        ending.cancel(table, STAFF)


def _check_may_take(table: LockedTable, seat: Seat, user: User) -> None:
    others = [each.user_id for each in table.seats if each.user_id and each is not seat]
    if user.pk in others or (user.pk == seat.user_id and not seat.resigned):
        raise ALREADY_SEATED()
    if not user.is_active:
        raise NOT_APPLICABLE(_("That account is not active."))
    if people_only.keeps_out(table.game, user):
        raise NOT_APPLICABLE(str(PEOPLE_ONLY))
    if kept_apart(user.pk, *others):
        raise NOT_APPLICABLE(_("There is a block between that account and a player of this game."))


def _check_running(game: Game) -> None:
    if not game.is_running:
        raise GAME_ENDED() if game.has_ended else GAME_NOT_STARTED()


def _check_step_is_open(game: Game) -> None:
    _check_running(game)
    if not game.step_is_open:
        raise NOT_APPLICABLE(_("This game is not waiting for any player."))


def _seat_of_a_person(table: LockedTable, number: int) -> Seat:
    _check_running(table.game)
    if not (1 <= number <= len(table.seats) and table.seat(number).is_person):
        raise NOT_APPLICABLE(_("No person is playing in seat %(seat)s.") % {"seat": number})
    return table.seat(number)
