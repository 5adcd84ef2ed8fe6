"""Later words that might take a card back, though they do not say so outright."""

from games.mail.reading.clauses import MENTION, sentence_of
from games.mail.reading.intents import Command
from games.mail.reading.tokens import has
from games.mail.reading.vicinity import GAME_TALK, Vicinity, is_off_topic, is_strange
from games.mail.reading.vocabulary import Tag

_NEAR = 3  # how many clauses on a remark may still be about the move


def may_take_back(at: Vicinity) -> bool:
    return any(check(at) for check in _CHECKS)


def _is_for_elsewhere(at: Vicinity) -> bool:
    """As in "In the other game I play 42" and "42. Sorry, that was meant for Ben"."""
    if any(each.has(Tag.ELSEWHERE) and not each.has(MENTION) for each in [*at.lead, *at.after]):
        return True
    return at.own.has(Tag.ELSEWHERE)


def _is_reconsidered(at: Vicinity) -> bool:
    """As in "42. Actually, I misread the table". A later number is weighed as a rival instead."""
    for index, clause in enumerate(at.after):
        if clause.has(MENTION):
            break
        if clause.has(Tag.RETHINK):
            return True
        rest = sentence_of(clause, at.after[index:])
        said = [token for token in clause.tokens if not token.has(Tag.FILLER | Tag.BUT)]
        turns = has(said[:1], Tag.CORRECT | Tag.RETRACT) and not clause.is_signed
        if turns and any(each.has(GAME_TALK | Tag.WAS | Tag.PAST | Tag.IT) for each in rest):
            return not any(each.has(MENTION) for each in rest)
    return False


def _is_turned_over(at: Vicinity) -> bool:
    """As in "42. On reflection a bad idea", with no other card in its place."""
    if any(each.has(MENTION) for each in at.after):
        return False
    for clause in at.after[:_NEAR]:
        said = [token for token in clause.tokens if not token.has(Tag.FILLER)]
        if has(said[:1], Tag.CORRECT) and said[1:]:
            return True
    return False


def _is_followed_by_regret(at: Vicinity) -> bool:
    """As in "42. Pocket mail, sorry": an apology that comes after the move may be for it."""
    for clause in at.after[:_NEAR]:
        sentence = sentence_of(clause, at.after)
        if any(each.has(MENTION | Tag.ASIDE) for each in sentence):
            break
        if clause.is_only(Tag.APOLOGY | Tag.FILLER) and clause.has(Tag.APOLOGY):
            return any(map(is_off_topic, sentence))
    return False


def _is_objected_to(at: Vicinity) -> bool:
    """As in "42. But ask me first" and "42. No no, that's not right"."""
    if not at.after or any(each.has(MENTION) for each in at.after):
        return False
    said = at.after[0]
    if said.opens_with(Tag.BUT):
        return said.sentence != at.own.sentence or said.has(Tag.LATER | Tag.PROVISO | Tag.LABEL)
    return [token.command for token in said.tokens[:2]] == [Command.NO] * 2


def _is_acted_on(at: Vicinity) -> bool:
    """As in "42. Delete that", where a verb that we do not know does something to the move."""
    return any(
        len(each.tokens) == 2 and is_strange(each.tokens) and each.has(Tag.IT)
        for each in at.after[:1]
    )


def _is_asked_about(at: Vicinity) -> bool:
    """As in "I play 42, who takes the row?"."""
    return any(
        each.is_question and each.opens_with(Tag.QUESTION) and each.has(GAME_TALK)
        for each in at.tail[:1]
    )


def _has_a_proviso(at: Vicinity) -> bool:
    """As in "Play the 42 once Ben has moved" and "42, but only with a free row"."""
    if has(at.right, Tag.PROVISO) and not at.right[-1].has(Tag.PROVISO):
        return True
    return any(
        each.opens_with(Tag.PROVISO)
        or (each.opens_with(Tag.BUT) and has(each.tokens[1:2], Tag.PROVISO))
        for each in at.tail[:1]
        if each.has(GAME_TALK)
    )


def _is_attributed(at: Vicinity) -> bool:
    """As in "Play the 42, they said"."""
    if at.own.has(Tag.SELF | Tag.PLEASE):
        return False
    ends = [at.right, *(each.tokens for each in at.tail[:1])]
    return any(words and all(word.has(Tag.OTHERS) for word in words) for words in ends)


def _is_put_second(at: Vicinity) -> bool:
    """As in "42, but I want a coffee first"."""
    return any(
        each.opens_with(Tag.BUT) and each.has(Tag.ORDINAL) and not each.has(MENTION)
        for each in at.tail[:1]
    )


_CHECKS = (
    _is_attributed,
    _is_put_second,
    _is_for_elsewhere,
    _is_reconsidered,
    _is_turned_over,
    _is_followed_by_regret,
    _is_objected_to,
    _is_acted_on,
    _is_asked_about,
    _has_a_proviso,
)
