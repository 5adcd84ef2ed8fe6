"""The moves and plans in a reply: making those that are sure, and proposing the others."""

from contextlib import suppress
from dataclasses import dataclass, replace

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.problems import Problem
from games.actions import moves
from games.mail.incoming import explanations
from games.mail.incoming.answering import Outcome, Verdict
from games.mail.reading import Context, Move, Option, Plan, Request
from games.models import InboundMail, Seat, Source
from games.presentation import forecasts, views
from games.presentation.shapes import View, own
from games.presentation.words import listed, move_text
from games.problems import GAME_ENDED, ILLEGAL_MOVE, NOT_AWAITED
from games.rules import engine
from games.rules.state import Phase
from games.tables.table import Table


@dataclass(frozen=True)
class Player:
    user: User
    table: Table
    seat: Seat
    step: int  # that the mail replied to was about
    # The earlier reply that this mail answered with "Play the 42?".
    proposal: InboundMail | None = None
    is_asked_to_resign: bool = False

    @property
    def is_late(self) -> bool:
        game = self.table.game
        return self.step != game.step or game.step_closed_at is not None

    @property
    def is_asked(self) -> bool:
        """Whether the mail put a question that takes a yes or a no."""
        return bool(self.proposal or self.is_asked_to_resign)

    @property
    def options(self) -> list[Move]:
        """A paused game's view has none, yet a reply may be what ends the pause."""
        is_asked = self.table.game.is_running and not self.is_late
        return engine.options(self.table.state, self.seat.number) if is_asked else []

    @property
    def phase(self) -> str:
        """Empty if the step asks nothing of this player."""
        return self.table.game.phase if self.options else ""

    def view(self) -> View:
        return views.seat_view(self.table, self.seat)


def context_for(player: Player) -> Context:
    """The evidence that a reply is weighed against."""
    today, language = timezone.localdate(), player.user.language
    plain = Context(is_asked=player.is_asked, today=today, language=language)
    if player.is_late or not player.table.game.is_running:
        return plain
    view = player.view()
    choosable = [move.row for move in player.options if player.phase == Phase.CHOOSE_ROW]
    face_up = [card for row in view["rows"] for card in row["cards"]]
    return replace(
        plain,
        phase=player.phase,
        cards=tuple(view["draft_pool"] or own(view)["hand"]),
        rows=tuple(filter(None, choosable)) or tuple(row["row"] for row in view["rows"]),
        options=len(player.options) if player.phase == Phase.CHOOSE_SPECIAL else 0,
        face_up=(*face_up, *(shown["card"] for shown in view["revealed"])),
        standing=_standing_card(player),
        played_before=_card_played_before(player),
    )


def _standing_card(player: Player) -> int | None:
    """The card that the mail proposed, or else the one that the player has put down."""
    if player.phase not in (Phase.CHOOSE_CARD, Phase.DRAFT):
        return None
    made = player.proposal or player.seat.plays.filter(step=player.step).first()
    return Move(**made.move or {}).card if made else None


def _card_played_before(player: Player) -> int | None:
    before = player.seat.plays.filter(step__lt=player.step, move__has_key="card")
    play = before.order_by("step").last()
    return Move(**play.move).card if play else None


def play(player: Player, request: Request) -> Verdict:
    if verdict := _too_late(player, request):
        return verdict
    move, plan = _meant(player, request)
    user, game = player.user, player.table.game
    if move:
        moves.play(user, game.pk, player.step, move)
    if not plan:
        return Verdict(Outcome.PLAYED, _standing_plan(player, move), move)
    table = moves.set_queue(user, game.pk, game.round, plan, draft=game.phase == Phase.DRAFT)
    warning = forecasts.fitting_nowhere(views.view_for(table, user.pk), plan)
    if warning:
        warning += " " + _(
            "The game would stop to ask you for a row. "
            "Reply “always cheapest” to take the cheapest without being asked."
        )
    return Verdict(Outcome.PLANNED, warning, move, plan)


def _standing_plan(player: Player, move: Move | None) -> str:
    """Whoever changes a planned card may think that the rest of the plan went with it."""
    left = [card for card in player.seat.hand.queue if not move or card != move.card]
    if not left or player.phase not in (Phase.CHOOSE_CARD, Phase.DRAFT):
        return ""
    said = _("Your plan still stands: %(cards)s. Reply “cancel my plan” to drop it.")
    return said % {"cards": listed(left)}


def propose(player: Player, request: Request) -> Verdict:
    if verdict := _too_late(player, request):
        return verdict
    move, plan = _meant(player, request)
    if not (player.options or plan):
        raise NOT_AWAITED(_("This step waits for another player."))
    return Verdict(Outcome.PROPOSED, "", move, plan)


def confirm(player: Player, proposal: InboundMail) -> Verdict:
    move = Move(**proposal.move or {})
    cards = (move.card, *proposal.plan) if move.card else tuple(proposal.plan)
    request = Plan(cards, move.row, move.cheapest) if proposal.plan else move
    since = player.seat.plays.filter(step=player.step, at__gt=proposal.received_at).first()
    if since and proposal.move and since.move != proposal.move and not player.is_late:
        # A yes that was slow to arrive must not undo what the player has chosen since.
        said = _("Since we asked, you have made another move: %(move)s.")
        reason = said % {"move": move_text(Move(**since.move))}
        return replace(propose(player, request), reason=reason)
    return play(player, request)


def _too_late(player: Player, request: Request) -> Verdict | None:
    game = player.table.game
    if game.has_ended:
        return _repeated(player, request) or Verdict(Outcome.LATE, str(GAME_ENDED.title))
    if player.is_late:
        # It cannot play, but like any attempt it shows that the player is back.
        with suppress(Problem):
            moves.play(player.user, game.pk, player.step, Move())
        return _repeated(player, request) or Verdict(Outcome.LATE, explanations.late())
    moves.check_playing(player.table, player.seat)
    return None


def _repeated(player: Player, request: Request) -> Verdict | None:
    """For a reply that asks for the very move which its player made in a step that has closed."""
    own_plays = player.seat.plays.filter(source__in=(Source.PLAYER, Source.QUEUE))
    play = own_plays.filter(step=player.step).first() if player.is_late else None
    if play is None or not _asks_for(player, request, Move(**play.move), play.option):
        return None
    said = _("We already have that move, and it counted: %(move)s.")
    return Verdict(Outcome.INFORMED, said % {"move": move_text(Move(**play.move))})


def _asks_for(player: Player, request: Request, made: Move, option: int | None) -> bool:
    if isinstance(request, Plan):
        earlier = InboundMail.objects.filter(
            game=player.table.game, user=player.user, step=player.step, outcome=Outcome.PLANNED
        )
        return any([made.card, *each.plan] == list(request.cards) for each in earlier)
    # With the step over, a bare number may have meant a card, a row or an option.
    number = option if made.special else made.card or made.row
    if isinstance(request, Option):
        return request.number == number
    said = request.as_dict().items()
    return request == Move(card=number) or bool(said and said <= made.as_dict().items())


def _meant(player: Player, request: Request) -> tuple[Move | None, tuple[int, ...]]:
    """The move for this step, and the cards to follow it. Whether it is legal is not checked."""
    if isinstance(request, Option):
        return _option(player, request.number), ()
    if isinstance(request, Move):
        return _completed(player, request), ()
    view = player.view()
    for card in request.cards:
        if view["draft_pool"] and card not in view["draft_pool"]:
            raise ILLEGAL_MOVE(_("The %(card)s is not there to pick.") % {"card": card})
        if not view["draft_pool"] and card not in own(view)["hand"]:
            raise ILLEGAL_MOVE(_("The %(card)s is not in your hand.") % {"card": card})
    if player.phase not in (Phase.CHOOSE_CARD, Phase.DRAFT):
        return None, request.cards
    first = Move(card=request.cards[0], row=request.row, cheapest=request.cheapest)
    return first, request.cards[1:]


def _option(player: Player, number: int) -> Move:
    if player.phase == Phase.CHOOSE_ROW:
        # The mail lists each row under its own number, even when only some can be chosen.
        return Move(row=number)
    if player.phase != Phase.CHOOSE_SPECIAL:
        return Move()  # no mail numbers the cards, so "option 3" names none
    if not 1 <= number <= len(player.options):
        detail = _("There is no option %(number)s: choose from 1 to %(count)s.")
        raise ILLEGAL_MOVE(detail % {"number": number, "count": len(player.options)})
    return player.options[number - 1]


def _completed(player: Player, move: Move) -> Move:
    if player.phase == Phase.CHOOSE_SPECIAL and move.special:
        # A special needs no row where only one is possible.
        said = move.as_dict().items()
        fitting = [option for option in player.options if said <= option.as_dict().items()]
        return fitting[0] if len(fitting) == 1 else move
    if player.phase == Phase.CHOOSE_ROW and move.card == player.table.state.placing.card:
        return replace(move, card=None)
    if player.phase == Phase.CHOOSE_CARD and not move.card and (move.row or move.cheapest):
        return replace(move, card=_standing_card(player))
    return move
