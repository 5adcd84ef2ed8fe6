"""What the neighbouring clauses say for or against a mention."""

from collections.abc import Sequence

from games.mail.reading.clauses import (
    DENIAL,
    MENTION,
    PLAIN,
    SMALL_TALK,
    VERB,
    Clause,
    is_plain,
    sentence_of,
)
from games.mail.reading.intents import Command
from games.mail.reading.vocabulary import Tag

_TOPICS = Tag.LABEL | Tag.UNIT | Tag.OCCASION


def is_clouded(clauses: Sequence[Clause], place: int, is_firm: bool) -> bool:
    """Whether the neighbouring clauses give a clear one another meaning."""
    clause = clauses[place]
    is_own = is_firm and clause.has(Tag.SELF | Tag.PLEASE)
    for index in range(place - 1, -1, -1):
        earlier = clauses[index]
        if earlier.sentence != clause.sentence or clauses[index + 1].opens_with(Tag.SO | Tag.BUT):
            break
        defers = earlier.has(Tag.NEXT_TURN) and not earlier.has(Tag.NUMBER)
        quotes = index == place - 1 and earlier.tokens[-1].has(Tag.OTHERS | Tag.PAST)
        hedges = earlier.has(Tag.HEDGE) and earlier.is_only(PLAIN | Tag.HEDGE)
        if earlier.has(Tag.IF) or defers or hedges or (quotes and not is_own):
            return True
    if _may_be_a_bus(clauses, place) or _may_be_an_age(clause):
        return True
    if is_firm or clause.opens_with(Tag.SO):
        return clause.is_signed and not clause.has(VERB)
    if clause.is_signed:
        return not any(each.has(Tag.CORRECT | Tag.APOLOGY) for each in clauses[place - 1 :][:3])
    return _answers_a_topic(clauses[:place][-1:], clause) or _is_exclaimed(clauses[place:])


def _may_be_a_bus(clauses: Sequence[Clause], place: int) -> bool:
    """As in "I'll take the 21 and come over"."""
    own = clauses[place]
    if not own.has(Tag.BOARD) or own.has(Tag.PLAY | Tag.PLEASE | Tag.CARD | Tag.ROW):
        return False
    sentence = sentence_of(own, clauses)
    if any(each.has(Tag.JARGON | Tag.ROW | Tag.CARD) for each in sentence):
        return False
    goes_on = any(
        each.sentence == own.sentence
        and each.opens_with(Tag.AND)
        and not each.has(MENTION | SMALL_TALK | Tag.IT | Tag.THEN)
        for each in clauses[place + 1 : place + 2]
    )
    return goes_on or any(each.has(Tag.TRAVEL) for each in sentence)


def _may_be_an_age(clause: Clause) -> bool:
    """As in "21 today" and "21 at last!"."""
    if clause.has(VERB | Tag.PLEASE | Tag.ARTICLE | Tag.CARD | Tag.ROW):
        return False
    return clause.has(Tag.DAY) or (clause.has(Tag.REACHED) and clause.end == "!")


def _answers_a_topic(before: Sequence[Clause], clause: Clause) -> bool:
    """As in "Guess my score? 42"."""
    if not before or before[0].has(Tag.NUMBER | Tag.FIGURE) or clause.has(Tag.ARTICLE | Tag.CARD):
        return False
    leads_up = before[0].sentence == clause.sentence or before[0].is_question
    return leads_up and before[0].has(_TOPICS) and not before[0].is_only(SMALL_TALK)


def _is_exclaimed(clauses: Sequence[Clause]) -> bool:
    """As in "42! Happy birthday" and "The 42, who played that?"."""
    clause, *following = clauses[:3]
    for later in following:
        is_close = later.sentence == clause.sentence or clause.end == "!"
        if later.has(Tag.NUMBER | Tag.FIGURE) or later.opens_with(Tag.AND | Tag.SO | Tag.APOLOGY):
            break
        if is_close and later.has(Tag.OCCASION | Tag.PAST | Tag.OTHERS):
            return True
        if later.is_question and is_close and later.has(Tag.JARGON | Tag.ROW | Tag.CARD | VERB):
            return True
    return False


def is_endorsed(clauses: Sequence[Clause], place: int) -> bool:
    """As in "The 55 has seven heads. Playing it anyway"."""
    own = clauses[place]
    sentence = sentence_of(own, clauses[: place + 1])
    if sum(token.has(MENTION) for token in own.tokens) > 1 or own.has(DENIAL | Tag.HEDGE):
        return False
    if any(each.has(Tag.IF) for each in sentence):
        return False
    for clause in clauses[place + 1 : place + 3]:
        if clause.has(MENTION | Tag.OTHERS | Tag.IF) or clause.is_question:
            break
        says_yes = any(token.command is Command.YES for token in clause.tokens)
        if clause.has(Tag.IT) and (clause.has(VERB) or says_yes):
            return all(is_plain(token) or token.has(Tag.IT) for token in clause.tokens)
    return False
