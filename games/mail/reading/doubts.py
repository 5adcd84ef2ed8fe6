"""What is said after a choice can still take it back, put it off or hang it on a condition."""

from collections.abc import Sequence
from itertools import pairwise

from games.mail.reading.clauses import DENIAL, MENTION, PLAIN, VERB, Clause, is_plain, sentence_of
from games.mail.reading.intents import Command
from games.mail.reading.vocabulary import Tag

ABOUT_THE_GAME = Tag.PLAY | Tag.CARD | Tag.ROW | Tag.JARGON | Tag.PAST
_SECOND_THOUGHTS = Tag.RETRACT | Tag.CORRECT | Tag.NEGATION | Tag.APOLOGY | Tag.COMMAND
_DOUBTS = DENIAL | Tag.HEDGE
_SHORT = 6


def retracts(clause: Clause) -> bool:
    """As "never mind", a lone "no" and "don't play it" do."""
    if clause.has(MENTION) or clause.opens_with(Tag.ASIDE):
        return False
    if clause.has(Tag.RETRACT) or is_a_no(clause):
        return all(token.has(PLAIN | Tag.RETRACT | Tag.COMMAND | Tag.OR) for token in clause.tokens)
    is_order = clause.is_only(PLAIN | Tag.NEGATION | Tag.POSTPONE | Tag.COMMAND)
    return is_order and clause.has(Tag.NEGATION) and clause.has(VERB | Tag.COMMAND)


def is_a_no(clause: Clause) -> bool:
    return any(token.command is Command.NO for token in clause.tokens) and all(
        token.command is Command.NO or token.has(Tag.FILLER | Tag.APOLOGY | Tag.CORRECT)
        for token in clause.tokens
    )


def postpones(clause: Clause) -> bool:
    if clause.has(Tag.POSTPONE):
        return True
    return clause.has(Tag.LATER) and clause.has(Tag.SEND | Tag.PLAY) and not clause.has(MENTION)


def wavers(clauses: Sequence[Clause], place: int, *, is_correction: bool) -> bool:
    """Whether the choice in that clause should be confirmed, given what follows it."""
    own = clauses[place].sentence
    for index in range(place + 1, len(clauses)):
        clause = clauses[index]
        sentence = sentence_of(clause, clauses)
        if clause.has(Tag.IF) and (clause.sentence == own or _is_a_condition(sentence)):
            if _is_a_consequence(clauses[index - 1], clause):
                continue
            return True
        if clause.has(MENTION) or _is_about_another(clauses[place + 1 : index], clause):
            continue
        if clause.opens_with(Tag.OR) and index == place + 1:
            return True
        takes_back = clause.has(Tag.RETRACT) or _forbids(clause)
        if takes_back and (clause.sentence == own or clause.opens_with(_SECOND_THOUGHTS)):
            return True
        if len(clause.tokens) <= _SHORT and _hesitates(clause, is_next=index == place + 1):
            return True
        if not is_correction and clause.has(Tag.CORRECT) and all(map(is_plain, clause.tokens)):
            return True
        if clause.has(DENIAL) and clause.is_only(PLAIN | _DOUBTS | Tag.IT):
            return True
    return False


def _is_a_consequence(before: Clause, clause: Clause) -> bool:
    """As in "42, and if I lose I blame Ben", which is played either way."""
    is_added = before.is_only(Tag.AND) and " " not in clause.tokens[0].text and clause.has(Tag.SELF)
    return is_added and not clause.has(MENTION | DENIAL | Tag.RETRACT | Tag.HEDGE)


def _is_about_another(between: Sequence[Clause], clause: Clause) -> bool:
    """As the end of "42, not 17, I'm saving that" is."""
    return clause.has(Tag.KEEP) and any(
        each.sentence == clause.sentence and each.has(MENTION) and each.has(Tag.NEGATION)
        for each in between[-1:]
    )


def _forbids(clause: Clause) -> bool:
    pairs = pairwise(clause.tokens)
    return any(first.has(Tag.NEGATION) and second.has(Tag.PLAY) for first, second in pairs)


def _hesitates(clause: Clause, *, is_next: bool) -> bool:
    if clause.has(Tag.HEDGE) and (is_next or clause.has(ABOUT_THE_GAME)):
        return True
    denies = clause.has(Tag.NEGATION) and clause.has(Tag.PLAY | Tag.CARD | Tag.JARGON)
    return clause.has(Tag.RETRACT) or (denies and not clause.opens_with(Tag.SO))


def _is_a_condition(sentence: Sequence[Clause]) -> bool:
    """An "if" with no main clause of its own can only be about the move."""
    said = [clause for clause in sentence if not clause.is_only(PLAIN)]
    if not said or not said[0].opens_with(Tag.IF):
        return False
    return len(said) == 1 or any(clause.has(ABOUT_THE_GAME | Tag.NUMBER) for clause in sentence)
