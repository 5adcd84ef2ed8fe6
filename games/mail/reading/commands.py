"""Finds the commands in a reply: join, resign, yes and the others that need no number."""

from collections.abc import Sequence

from games.mail.reading import doubts
from games.mail.reading.clauses import PLAIN, VERB, Clause, sentence_of
from games.mail.reading.intents import Command, Reason, Unclear
from games.mail.reading.lexicon import Token
from games.mail.reading.tokens import has
from games.mail.reading.vocabulary import Tag

LEAVING = {Command.RESIGN, Command.DECLINE, Command.UNSUBSCRIBE}

_ANSWERS = {Command.YES, Command.OK, Command.NO}
_MAY_BE_ASKED = {Command.HELP, Command.STATUS, Command.REMATCH, Command.JOIN}
_AGAINST = Tag.NEGATION | Tag.IF | Tag.OTHERS | Tag.PAST | Tag.WAS | Tag.HEDGE | Tag.LATER
_RESERVATIONS = Tag.NEGATION | Tag.IF | Tag.BUT | Tag.HEDGE | Tag.RETRACT | Tag.CORRECT | Tag.NUMBER
_MOST_STRANGE_WORDS = 3


def commands_in(clauses: Sequence[Clause], place: int) -> list[Command]:
    """The commands that the clause gives, as opposed to those whose words it merely holds."""
    clause = clauses[place]
    sentence = sentence_of(clause, clauses)
    if any(each.has(Tag.IF) for each in sentence):
        return []
    if clause.is_signed and any(not each.is_only(PLAIN | Tag.COMMAND) for each in sentence):
        return []
    return [token.command for token in clause.tokens if token.command and _is_given(token, clause)]


def _is_given(token: Token, clause: Clause) -> bool:
    is_polite = clause.has(Tag.REQUEST | Tag.PLEASE) and token.command not in LEAVING
    if clause.is_question and not (token.command in _MAY_BE_ASKED or is_polite):
        return False
    others = [each for each in clause.tokens if each.command is not token.command]
    if has(others, _AGAINST) or (token.has(VERB) and clause.has(Tag.NUMBER)):
        return False
    if token.command not in LEAVING and any(each.command is Command.NO for each in others):
        return False
    strange = [each for each in others if not each.has(PLAIN | Tag.COMMAND)]
    is_phrase = " " in token.text
    if token.has(Tag.WORD | Tag.UNTIL):
        # "Back" and "I'm in" are commands only when they are all that is said.
        return not strange and not has(others, Tag.LINK if is_phrase else Tag.LINK | Tag.THANKS)
    if strange and strange[-1] is clause.tokens[-1] and _is_a_name(strange[-1]):
        strange.pop()
    # One word may well be part of another thought. A whole phrase seldom is.
    if is_phrase and token.command not in LEAVING | _ANSWERS | {Command.RESUME}:
        return len(strange) <= _MOST_STRANGE_WORDS
    return not strange


def _is_a_name(token: Token) -> bool:
    return not token.tags and token.text.istitle()


def command_of(clauses: Sequence[Clause]) -> Command | Unclear | None:
    given = {
        command: place for place in range(len(clauses)) for command in commands_in(clauses, place)
    }
    orders = [command for command in given if command not in _ANSWERS]
    if len(orders) > 1:
        orders = [
            order for order in orders if order not in (Command.HELP, Command.STATUS)
        ] or orders[:1]
    if len(orders) > 1:
        return Unclear(Reason.CONFLICTING)
    if orders:
        is_withdrawn = any(map(doubts.retracts, clauses[given[orders[0]] + 1 :]))
        return Unclear(Reason.NEGATED) if is_withdrawn else orders[0]
    if Command.NO in given:
        return Unclear(Reason.CONFLICTING) if Command.YES in given else Command.NO
    if given and _is_unreserved(clauses):
        return Command.YES if Command.YES in given else Command.OK
    return None


def _is_unreserved(clauses: Sequence[Clause]) -> bool:
    """A yes can play a card or end a game, so any reservation spoils it, and so does much chat."""
    strange = 0
    for clause in clauses:
        if clause.is_signed and not (clause.opens_with(Tag.IF) or doubts.retracts(clause)):
            continue
        if clause.has(_RESERVATIONS) or doubts.postpones(clause):
            return False
        if clause.is_question and clause.has(doubts.ABOUT_THE_GAME):
            return False
        strange += sum(not token.tags and not _is_a_name(token) for token in clause.tokens)
    return strange <= _MOST_STRANGE_WORDS
