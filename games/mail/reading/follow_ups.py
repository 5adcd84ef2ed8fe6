"""A reply that builds on the card of an earlier one, instead of naming a move afresh."""

from collections.abc import Sequence
from itertools import takewhile

from games.mail.reading.intents import Command, Context, Intent, Move, Plan, Proposal, as_if_sure
from games.mail.reading.lexicon import Token
from games.mail.reading.tokens import has
from games.mail.reading.vocabulary import Tag


def following_up(
    request: Intent | None, tokens: Sequence[Token], context: Context
) -> Intent | None:
    wanted = as_if_sure(request)
    if not isinstance(wanted, Move | Plan):
        return request
    cards = wanted.cards if isinstance(wanted, Plan) else (wanted.card,) if wanted.card else ()
    if not cards or not set(cards) <= set(context.cards):
        return request
    opening = list(takewhile(lambda token: not token.has(Tag.NUMBER), tokens))
    numbers = {token.value for token in tokens if token.has(Tag.NUMBER)}
    if context.standing and context.standing not in numbers and has(opening, Tag.THEN):
        # "Yes, then 77" keeps the standing card. "OK then, 77" may replace it, so that is asked.
        plan = Plan((context.standing, *cards))
        says_yes = context.is_asked and any(token.command is Command.YES for token in opening)
        return plan if says_yes and request == wanted else Proposal(plan)
    if context.played_before and not context.standing:
        # "Sorry, I meant 55" is about the turn that is over, and this one may want another card.
        corrects_it = context.played_before in numbers and has(tokens, Tag.NEGATION | Tag.CORRECT)
        if corrects_it or (
            len(numbers) == 1 and has(opening, Tag.APOLOGY) and has(opening, Tag.CORRECT)
        ):
            return Proposal(wanted)
    return request
