"""What a player with a seat can ask for."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.links import absolute
from core.problems import Problem
from games.actions import lobby, moves, rematch, resignation, seat_settings
from games.mail.incoming import account, explanations, playing
from games.mail.incoming.answering import Outcome, Verdict, together
from games.mail.incoming.correspondents import Correspondent
from games.mail.incoming.playing import Player
from games.mail.reading import Command, Intent, Move, Option, Plan, Proposal, Unclear
from games.models import Game, InboundMail, Seat, Status
from games.notices import prospects
from games.presentation.words import listed
from games.problems import GAME_FULL
from games.rules.moves import NO_SPECIAL
from games.rules.state import Phase
from games.tables.table import Table

CONFIRM_WITHIN = timedelta(days=3)


def player_at(user: User, table: Table, seat: Seat, step: int, question: int | None) -> Player:
    """`question` is the earlier reply about which the mail asked, if it did."""
    asked = InboundMail.objects.filter(pk=question).first() if question else None
    if asked and asked.outcome == Outcome.ASKED_TO_CONFIRM:
        return Player(user, table, seat, step, is_asked_to_resign=True)
    return Player(user, table, seat, step, asked)


def obey(who: Correspondent, player: Player, intents: Sequence[Intent]) -> Verdict:
    verdicts = [account.obey(who, intent) or _obey(player, intent) for intent in intents]
    # "Always cheapest" is also an answer to the row that is being asked for.
    if intents[-1] is Command.ALWAYS_CHEAPEST and player.phase == Phase.CHOOSE_ROW:
        verdicts.append(_obey(player, Move(cheapest=True)))
    return together(verdicts)


def _obey(player: Player, intent: Intent) -> Verdict:
    try:
        match intent:
            case Move() | Option() | Plan():
                return playing.play(player, intent)
            case Proposal():
                return playing.propose(player, intent.request)
            case Command():
                return _answer_to_question(player, intent) or _command(player, intent)
    except Problem as problem:
        return Verdict(Outcome.REFUSED, problem.detail)
    assert isinstance(intent, Unclear)
    return Verdict(Outcome.UNCLEAR, explanations.unclear(intent))


def _answer_to_question(player: Player, command: Command) -> Verdict | None:
    """None if the mail asked none, or the reply is about something else."""
    if player.is_asked_to_resign:
        return _confirm_resignation(player, command)
    if player.proposal and command in (Command.YES, Command.OK):
        return playing.confirm(player, player.proposal)
    if player.proposal and command is Command.NO:
        return Verdict(Outcome.INFORMED, _("We have not played it. Tell us what to play instead."))
    return None


def _command(player: Player, command: Command) -> Verdict:
    user, game = player.user, player.table.game
    match command:
        case Command.STATUS:
            return Verdict(Outcome.INFORMED)
        case Command.HELP:
            return Verdict(Outcome.INFORMED, explanations.what_to_write())
        case Command.REMATCH if game.has_ended:
            return _rematch(player, may_offer=True)
        case Command.JOIN | Command.YES if game.rematch_id:
            return _rematch(player, may_offer=False)
        case Command.DECLINE | Command.NO if offered := _rematch_to_decline(player, command):
            rematch.decline(user, offered)
            return Verdict(Outcome.CHANGED, _("You have no seat in the rematch any more."))
        case Command.REMATCH if game.started_at:
            return Verdict(Outcome.REFUSED, _("A rematch can start once this game has ended."))
        case Command.JOIN | Command.NO if player.seat.resigned:
            moves.check_playing(player.table, player.seat)
        case Command.JOIN | Command.REMATCH:
            return Verdict(Outcome.INFORMED, _("You already have a seat in this game."))
        case Command.RESUME:
            return _come_back(player)
        case Command.ALWAYS_CHEAPEST | Command.ASK_ROWS:
            return _set_auto_row(player, command is Command.ALWAYS_CHEAPEST)
        case Command.CLEAR_PLAN:
            moves.set_queue(user, game.pk, game.round, [])
            return Verdict(Outcome.CHANGED, _("Your plan is cleared."))
        case Command.RESIGN:
            return _ask_to_confirm(player)
        case Command.DECLINE:
            lobby.leave(user, game.pk)
            return Verdict(Outcome.DECLINED)
        case Command.NO if player.phase == Phase.CHOOSE_SPECIAL:
            return playing.play(player, Move(special=NO_SPECIAL))
    return Verdict(Outcome.UNCLEAR, _("A plain yes or no is not enough here."))


def _come_back(player: Player) -> Verdict:
    # Whoever takes their seat back from autopilot has said nothing about a vacation next month.
    welcome = account.end_vacation(player.user, even_if_booked=not player.seat.autopilot)
    if welcome and not player.seat.autopilot:
        return Verdict(Outcome.RESUMED, welcome)
    moves.check_playing(player.table, player.seat)
    seat_settings.change_settings(player.user, player.table.game.pk, autopilot=False)
    said = [welcome, _("You are playing your own cards.")]
    return Verdict(Outcome.RESUMED, "\n".join(filter(None, said)))


def _set_auto_row(player: Player, wanted: bool) -> Verdict:
    if not player.table.game.ask_rows:
        said = _("In this game nobody is asked for a row. You can name one along with your card.")
        return Verdict(Outcome.INFORMED, said)
    seat_settings.change_settings(player.user, player.table.game.pk, auto_row=wanted)
    if not wanted:
        return Verdict(Outcome.CHANGED, _("We will ask you for the row when a card fits nowhere."))
    said = _("A card that fits nowhere now takes the cheapest row. Reply “ask me” to undo this.")
    return Verdict(Outcome.CHANGED, said)


def _rematch_to_decline(player: Player, command: Command) -> Game | None:
    offered = rematch.on_offer(player.table.game)
    if offered is None:
        return None
    # A plain "no" could be about anything, so it never gives up a seat that has been taken.
    is_seated = offered.seats.filter(user=player.user).exists()
    return None if is_seated and command is Command.NO else offered


def _rematch(player: Player, may_offer: bool) -> Verdict:
    try:
        table, _is_new = rematch.rematch(player.user, player.table.game.pk, may_offer=may_offer)
    except Problem as problem:
        if problem.type is not GAME_FULL:
            raise
        if Game.objects.filter(pk=player.table.game.rematch_id, started_at=None).exists():
            why = _("The rematch has filled up without you.")
        else:
            why = _("The rematch began without you.")
        advice = _("You can start a game of your own, or join an open one.")
        return Verdict(Outcome.REFUSED, f"{why}\n{advice} {absolute('lobby')}")
    if table.game.has_ended:
        said = _("The rematch has ended too. For another, reply “rematch” to its last mail.")
        return Verdict(Outcome.REFUSED, said)
    seat = table.seat_of(player.user.pk)
    if seat and seat.resigned:
        return Verdict(Outcome.REFUSED, _("You have resigned from the rematch."))
    if table.game.started_at:
        said = _("The game has started.")
    elif names := listed(each.name for each in table.invitations if each.name):
        said = _("You have your seat. It starts when these have joined: %(names)s.") % {
            "names": names
        }
    else:
        said = _("The game starts when its seats are filled.")
    next_turn = prospects.of_the_next_turn(player.user, seat)
    return Verdict(Outcome.REMATCH, f"{said} {next_turn}")


def _ask_to_confirm(player: Player) -> Verdict:
    if player.table.game.status == Status.OPEN:
        advice = _("The game has not started yet. Reply “decline” to free your seat.")
        return Verdict(Outcome.REFUSED, advice)
    moves.check_playing(player.table, player.seat)
    return Verdict(Outcome.ASKED_TO_CONFIRM)


def _confirm_resignation(player: Player, command: Command) -> Verdict | None:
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
    deciding = (
        Outcome.ASKED_TO_CONFIRM,
        Outcome.STAYED,
        Outcome.RESUMED,
        Outcome.PLAYED,
        Outcome.PLANNED,
    )
    lately = InboundMail.objects.filter(
        game=player.table.game,
        user=player.user,
        outcome__in=deciding,
        received_at__gt=timezone.now() - CONFIRM_WITHIN,
    )
    last = lately.order_by("pk").last()
    return last is not None and last.outcome == Outcome.ASKED_TO_CONFIRM
