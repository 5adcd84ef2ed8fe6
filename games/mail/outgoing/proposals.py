"""A move or a plan that was read from a reply, in words: as a question, and as a receipt."""

from django.utils.translation import gettext as _

from games.models import InboundMail
from games.presentation.words import listed, move_text
from games.rules.moves import Move
from games.tables.table import Table


def is_open(reply: InboundMail, table: Table) -> bool:
    """Whether the reply was answered with a proposal that a yes could still make."""
    game = table.game
    is_in_time = game.is_running and game.step == reply.step and game.step_closed_at is None
    return reply.outcome == InboundMail.Outcome.PROPOSED and is_in_time


def question(reply: InboundMail, table: Table) -> str:
    move = Move(**reply.move or {})
    if reply.plan:
        return _("Play these in order: %(cards)s?") % {"cards": listed(_cards(reply))}
    if move == Move(card=move.card):
        said = _("Pick the %(card)s?") if table.game.draft_pool else _("Play the %(card)s?")
        return said % {"card": move.card}
    return _("Is this your move? %(move)s") % {"move": label(move)}


def receipt(reply: InboundMail) -> str:
    if reply.move is None:
        return _("We have your plan: %(cards)s") % {"cards": listed(reply.plan)}
    said = _("We have your move: %(move)s") % {"move": label(Move(**reply.move))}
    return (
        _("%(move)s, and then: %(cards)s") % {"move": said, "cards": listed(reply.plan)}
        if reply.plan
        else said
    )


def label(move: Move) -> str:
    return _("Cheapest row") if move == Move(cheapest=True) else move_text(move)


def _cards(reply: InboundMail) -> list[int]:
    return [reply.move["card"], *reply.plan] if reply.move else list(reply.plan)
