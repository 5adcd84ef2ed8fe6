"""What a player with a seat can ask for."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.problems import Problem
from games.actions import lobby, moves, resignation, seat_settings
from games.links.tokens import Purpose
from games.mail.incoming import explanations
from games.mail.incoming.answering import Outcome, Verdict
from games.mail.reading import Command, Intent, Move, Number, Option, Unclear
from games.models import InboundMail, Seat, Status
from games.presentation import views
from games.presentation.shapes import View, as_move, own
from games.problems import GAME_ENDED
from games.rules.moves import NO_SPECIAL
from games.tables.table import Table

CONFIRM_WITHIN = timedelta(days=3)


@dataclass(frozen=True)
class Player:
    user: User
    table: Table
    seat: Seat
    step: int  # that the mail replied to was about

    @property
    def is_late(self) -> bool:
        game = self.table.game
        return self.step != game.step or game.step_closed_at is not None


def obey(player: Player, purpose: Purpose | None, intent: Intent) -> Verdict:
    try:
        if isinstance(intent, Unclear):
            return Verdict(Outcome.UNCLEAR, explanations.unclear(intent))
        if not isinstance(intent, Command):
            return _play(player, intent)
        if purpose is Purpose.CONFIRM_RESIGNATION and (verdict := _confirm(player, intent)):
            return verdict
        return _command(player, intent)
    except Problem as problem:
        return Verdict(Outcome.REFUSED, problem.detail)


def _play(player: Player, intent: Move | Number | Option) -> Verdict:
    game = player.table.game
    if game.has_ended:
        return Verdict(Outcome.LATE, str(GAME_ENDED.title))
    move, option = move_meant(intent, game.phase, views.seat_view(player.table, player.seat))
    if player.is_late:
        # It cannot play, but like any attempt it shows that the player is back.
        with suppress(Problem):
            moves.play(player.user, game.pk, player.step, move, option)
        return Verdict(Outcome.LATE, explanations.late())
    moves.check_playing(player.table, player.seat)
    table = moves.play(player.user, game.pk, player.step, move, option)
    return Verdict(Outcome.PLAYED, move=table.plays[player.seat.number].move)


def _command(player: Player, command: Command) -> Verdict:
    game = player.table.game
    match command:
        case Command.STATUS:
            return Verdict(Outcome.INFORMED)
        case Command.HELP:
            return Verdict(Outcome.INFORMED, explanations.what_to_write())
        case Command.JOIN:
            return Verdict(Outcome.INFORMED, _("You already have a seat in this game."))
        case Command.RESUME:
            moves.check_playing(player.table, player.seat)
            seat_settings.change_settings(player.user, game.pk, autopilot=False)
            return Verdict(Outcome.RESUMED, _("You are playing your own cards."))
        case Command.RESIGN:
            return _ask_to_confirm(player)
        case Command.DECLINE:
            lobby.leave(player.user, game.pk)
            return Verdict(Outcome.DECLINED)
        case Command.NO if game.phase == "choose_special":
            return _play(player, Move(special=NO_SPECIAL))
    return Verdict(Outcome.UNCLEAR, _("A plain yes or no is not enough here."))


def _ask_to_confirm(player: Player) -> Verdict:
    if player.table.game.status == Status.OPEN:
        advice = _("The game has not started yet. Reply “decline” to free your seat.")
        return Verdict(Outcome.REFUSED, advice)
    moves.check_playing(player.table, player.seat)
    return Verdict(Outcome.ASKED_TO_CONFIRM)


def _confirm(player: Player, command: Command) -> Verdict | None:
    """The reply to "Do you want to resign?". None if it is about something else."""
    if command in (Command.NO, Command.RESUME) and not player.seat.resigned:
        stays = Verdict(Outcome.STAYED, _("You stay in the game."))
        return _command(player, command) if command is Command.RESUME else stays
    if command not in (Command.YES, Command.RESIGN):
        return None
    if not (player.seat.resigned or _question_stands(player)):
        return _ask_to_confirm(player)
    resignation.resign(player.user, player.table.game.pk)
    return Verdict(Outcome.RESIGNED)


def _question_stands(player: Player) -> bool:
    """Resigning is for good, so a question that is old, or that play has overtaken, is put anew."""
    deciding = (Outcome.ASKED_TO_CONFIRM, Outcome.STAYED, Outcome.RESUMED, Outcome.PLAYED)
    lately = InboundMail.objects.filter(
        game=player.table.game,
        user=player.user,
        outcome__in=deciding,
        received_at__gt=timezone.now() - CONFIRM_WITHIN,
    )
    last = lately.order_by("pk").last()
    return last is not None and last.outcome == Outcome.ASKED_TO_CONFIRM


def move_meant(intent: Move | Number | Option, phase: str, view: View) -> tuple[Move, int | None]:
    """The move, and the number of the listed option if the reply picks one.

    The view of a paused game has no phase, yet a reply may be what ends the pause.
    """
    if isinstance(intent, Move):
        return _in_context(intent, phase, view), None
    number = intent.value if isinstance(intent, Number) else intent.number
    if phase == "choose_special":
        return Move(), number
    if phase == "choose_row":
        # The mail lists each row under its own number, even when only some can be chosen.
        return Move(row=number), None
    # No mail numbers the cards, so "option 3" names none.
    return Move(card=number) if isinstance(intent, Number) else Move(), None


def _in_context(move: Move, phase: str, view: View) -> Move:
    if phase == "choose_special":
        return _completed(move, view) if move.special else move
    if phase == "choose_row":
        names_own_card = move.card == view["revealed"][0]["card"] and not move.special
        return replace(move, card=None) if names_own_card else move
    return Move(card=7) if phase == "draft" and move == Move(special="take_seven") else move


def _completed(move: Move, view: View) -> Move:
    """A special needs no row where only one is possible."""
    said = move.as_dict().items()
    fitting = [option for option in own(view)["options"] if said <= option.items()]
    return as_move(fitting[0]) if len(fitting) == 1 else move
