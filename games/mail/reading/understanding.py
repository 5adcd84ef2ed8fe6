"""From the new text of a reply to what it asks for."""

from collections.abc import Sequence
from dataclasses import replace

from games.mail.reading import doubts
from games.mail.reading.choosing import choose
from games.mail.reading.clauses import SMALL_TALK, Clause, split
from games.mail.reading.commands import LEAVING, command_of
from games.mail.reading.follow_ups import following_up
from games.mail.reading.intents import Command, Context, Intent, Proposal, Reason, Unclear
from games.mail.reading.lines import Line, written_lines
from games.mail.reading.mentions import with_mentions
from games.mail.reading.settings import take_settings
from games.mail.reading.tokens import language_of_text
from games.mail.reading.vocabulary import Tag

MAX_CHARS = 10_000
# Weighing compares words and numbers with each other, so both are capped.
MAX_TOKENS = 1_000
MAX_NUMBERS = 60
MAX_EXCERPT_CHARS = 80

_NOTHING_ASKED = Context()
_COURTESY = SMALL_TALK | Tag.PERSON | Tag.MARK


def understand(text: str, context: Context = _NOTHING_ASKED) -> Intent:
    """The last of `understand_all`: the move or the command, or else a setting."""
    return understand_all(text, context)[-1]


def understand_all(text: str, context: Context = _NOTHING_ASKED) -> tuple[Intent, ...]:
    """Any settings, and then at most one other intent. It is never empty, and never raises.

    A setting that lacks a usable date or time comes as `Unclear`, after the other settings.
    """
    too_much = (Unclear(Reason.NOT_UNDERSTOOD, excerpt=shortened(text[:MAX_CHARS])),)
    if len(text) > MAX_CHARS:
        return too_much
    language = language_of_text(text, context.language)
    lines = written_lines(text, language, specials=context.phase == "choose_special")
    tokens = [token for line in lines for token in line.tokens]
    numbers = sum(token.has(Tag.NUMBER | Tag.SPECIAL) for token in tokens)
    if len(tokens) > MAX_TOKENS or numbers > MAX_NUMBERS:
        return too_much
    clauses = split(lines)
    settings = take_settings(clauses, context, language)
    request = _request(with_mentions(settings.rest, context), context)
    request = following_up(request, tokens, context)
    answers = (Command.YES, Command.NO)
    is_slight = request in (None, Command.OK) or (request in answers and not context.is_asked)
    intents: list[Intent] = [*settings.found, *map(Unclear, dict.fromkeys(settings.lacking))]
    if not (intents and is_slight):
        intents.append(request or Unclear(_why_nothing(clauses)))
    return tuple(_with_excerpt(intent, lines) for intent in intents)


def _request(clauses: Sequence[Clause], context: Context) -> Intent | None:
    move = choose(clauses, context)
    command = command_of(clauses)
    if move is None or not isinstance(command, Command):
        return move or command
    if command is Command.NO:
        # "No, not the 42" turns a proposal down.
        refuses = isinstance(move, Unclear) and move.reason is Reason.NEGATED
        return command if refuses and not clauses[0].has(Tag.NUMBER) else move
    if command in (Command.YES, Command.OK):
        return move
    # Before a game or after it, a number that is only probably a card is just a number.
    if isinstance(move, Unclear) or (isinstance(move, Proposal) and not context.cards):
        return command
    return Unclear(Reason.CONFLICTING) if command in LEAVING else move


def _why_nothing(clauses: Sequence[Clause]) -> Reason:
    written = [clause for clause in clauses if not clause.is_signed]
    if all(clause.is_only(_COURTESY) for clause in written):
        return Reason.NOTHING_NEW
    if any(map(doubts.postpones, written)):
        return Reason.UNDECIDED
    if any(clause.has(Tag.NEGATION) and clause.has(Tag.PLAY | Tag.COMMAND) for clause in written):
        return Reason.NEGATED
    if any(clause.is_question for clause in written):
        return Reason.QUESTION
    return Reason.NOT_UNDERSTOOD


def _with_excerpt(intent: Intent, lines: Sequence[Line]) -> Intent:
    if not isinstance(intent, Unclear) or intent.reason is Reason.NOTHING_NEW:
        return intent
    said = [line for line in lines if not all(token.has(_COURTESY) for token in line.tokens)]
    text = " ".join(line.text for line in said if not line.is_signed)
    return replace(intent, excerpt=shortened(text))


def shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= MAX_EXCERPT_CHARS else text[: MAX_EXCERPT_CHARS - 1] + "…"
