"""Judges each mention by the words around it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from games.mail.reading.clauses import PLAIN, SMALL_TALK, Clause
from games.mail.reading.intents import Command
from games.mail.reading.lexicon import Token
from games.mail.reading.tokens import has
from games.mail.reading.vocabulary import Tag

MENTION = Tag.NUMBER | Tag.SPECIAL
VERB = Tag.PLAY | Tag.CHOOSE

_NOT_NOW = Tag.PAST | Tag.WAS | Tag.OTHERS | Tag.WOULD
_CLOUDS = _NOT_NOW | Tag.HEDGE | Tag.NEGATION | Tag.KEEP | Tag.LATER | Tag.POSTPONE | Tag.QUESTION
_TOPICS = Tag.LABEL | Tag.UNIT | Tag.OCCASION
_BEFORE_THE_NUMBER = Tag.ARTICLE | Tag.CARD | Tag.FILLER | Tag.PLEASE | Tag.CORRECT | MENTION


class Stance(Enum):
    SURE = auto()
    LIKELY = auto()
    FAINT = auto()  # nothing speaks for it but that it is a number
    REFUSED = auto()
    TORN = auto()  # one of two
    ASKED = auto()
    SUPPOSED = auto()
    REMARK = auto()


@dataclass(frozen=True, slots=True)
class Mention:
    token: Token
    place: int  # of its clause
    stance: Stance
    is_firm: bool  # a verb or a "please" goes with it


def weigh(clauses: Sequence[Clause]) -> list[Mention]:
    mentions: list[Mention] = []
    for place, clause in enumerate(clauses):
        for index, token in enumerate(clause.tokens):
            if not token.has(MENTION):
                continue
            is_firm = clause.has(VERB | Tag.PLEASE)
            stance = _in_its_clause(clause, index)
            if stance is Stance.SURE and _is_clouded(clauses, place, is_firm):
                stance = Stance.LIKELY
            if clause.is_signed:
                stance = _in_a_signature(clauses, place, stance)
            mentions.append(Mention(token, place, stance, is_firm))
            _coordinate(mentions, clauses)
    return mentions


def is_plain(token: Token) -> bool:
    return token.has(PLAIN | MENTION) or token.command in (Command.YES, Command.OK)


def _in_its_clause(clause: Clause, index: int) -> Stance:
    token = clause.tokens[index]
    left, right = clause.tokens[:index], clause.tokens[index + 1 :]
    verb = _verb_before(left)
    if has(left, Tag.IF):
        return Stance.SUPPOSED
    if has(left, Tag.NEGATION | Tag.KEEP) or _is_denied_after(right, verb):
        # In a run-on sentence, the denial may belong to something that was said before.
        is_fresh = verb is not None and _starts_afresh(left)
        return Stance.LIKELY if is_fresh or _stands_between(left) else Stance.REFUSED
    if clause.is_question or (clause.opens_with(Tag.QUESTION) and not verb):
        return _in_a_question(clause)
    if clause.has(Tag.NEXT_TURN) or (has(left, _NOT_NOW) and not verb):
        return Stance.REMARK
    if token.has(Tag.TITLE):
        return Stance.FAINT
    if clause.has(_CLOUDS) or token.has(Tag.GUESSED):
        is_future = has(left, Tag.THEN) and not clause.has(_CLOUDS & ~Tag.LATER)
        if not is_future or token.has(Tag.GUESSED):
            return Stance.LIKELY
    if verb:
        return (
            Stance.SURE
            if _has_no_other_subject(left) and _ends(verb, left, right)
            else Stance.LIKELY
        )
    return _without_a_verb(left, right)


def _verb_before(left: Sequence[Token]) -> Token | None:
    for token in reversed(left):
        if token.has(VERB):
            return token
        if not token.has(_BEFORE_THE_NUMBER) and not (token.has(Tag.LINK) and has(left, MENTION)):
            break
    return None


def _is_denied_after(right: Sequence[Token], verb: Token | None) -> bool:
    said = [token for token in right if not token.has(Tag.FILLER | Tag.CORRECT)]
    if has(said, MENTION):
        return False
    return has(said[:1], Tag.NEGATION | Tag.KEEP) and (verb is None or len(said) == 1)


def _starts_afresh(left: Sequence[Token]) -> bool:
    denial = (
        max(index for index, each in enumerate(left) if each.has(Tag.NEGATION | Tag.KEEP))
        if has(left, Tag.NEGATION | Tag.KEEP)
        else len(left)
    )
    return any(token.has(Tag.SELF) for token in left[denial + 3 :])


def _stands_between(left: Sequence[Token]) -> bool:
    """In "42 no 17" only a comma could show which of the two is denied."""
    return has(left, Tag.NUMBER)


def _in_a_question(clause: Clause) -> Stance:
    if not all(is_plain(token) or token.has(Tag.HEDGE | Tag.OR) for token in clause.tokens):
        return Stance.ASKED
    is_order = clause.has(Tag.PLEASE) and (clause.has(Tag.REQUEST) or not clause.has(VERB))
    return Stance.SURE if is_order and not clause.has(Tag.HEDGE) else Stance.LIKELY


def _has_no_other_subject(left: Sequence[Token]) -> bool:
    for token in reversed(left):
        if token.has(Tag.SELF):
            return True
        if not is_plain(token) or token.has(Tag.PERSON) and not has(left, Tag.GREETING):
            return False
    return True


def _ends(verb: Token, left: Sequence[Token], right: Sequence[Token]) -> bool:
    """Whether the number is the verb's whole object, unlike in "I play 18 holes"."""
    if all(is_plain(token) for token in right):
        return True
    is_definite = has(left[-1:], Tag.ARTICLE | Tag.CARD)
    if verb.has(Tag.PLAY):
        return is_definite or bool(right[0].tags)
    return right[0].has(Tag.PLEASE)


def _without_a_verb(left: Sequence[Token], right: Sequence[Token]) -> Stance:
    is_definite = has(left[-1:], Tag.ARTICLE | Tag.CARD)
    # "I'm 42", "I'm on 42" and "with the 42" are no orders, though each word is plain.
    leans = has(left, Tag.BE | Tag.PERSON) and not has(left, Tag.GREETING)
    leans = leans or (has(left, Tag.LINK) and not has(left, MENTION | Tag.THEN))
    opens = not leans and all(is_plain(token) or token.has(Tag.PLAN) for token in left)
    if opens and (all(is_plain(token) for token in right) or right[0].has(Tag.PLEASE)):
        return Stance.SURE
    counts_something = bool(right) and not right[0].tags
    if is_definite or has(right[:1], Tag.PLEASE | Tag.CHOOSE):
        return Stance.LIKELY
    return Stance.FAINT if counts_something or has(left, Tag.BE) else Stance.LIKELY


def _is_clouded(clauses: Sequence[Clause], place: int, is_firm: bool) -> bool:
    """Whether the neighbouring clauses give a clear one another meaning."""
    clause = clauses[place]
    is_own = is_firm and clause.has(Tag.SELF | Tag.PLEASE)
    for index in range(place - 1, -1, -1):
        earlier = clauses[index]
        if earlier.sentence != clause.sentence or clauses[index + 1].opens_with(Tag.SO | Tag.BUT):
            break
        if earlier.has(Tag.IF | Tag.NEXT_TURN) and not earlier.has(Tag.NUMBER | Tag.ASIDE):
            return True
        if earlier.has(Tag.IF) or (not is_own and earlier.has(Tag.OTHERS | Tag.PAST | Tag.HEDGE)):
            return True
    if is_firm or clause.opens_with(Tag.SO):
        return False
    return _answers_a_topic(clauses[:place][-1:], clause) or _is_exclaimed(clauses[place:])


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


def _in_a_signature(clauses: Sequence[Clause], place: int, stance: Stance) -> Stance:
    """Signatures are full of numbers. One counts there only if it is spoken of, or stands alone."""
    clause = clauses[place]
    sentence = [each for each in clauses if each.sentence == clause.sentence]
    cues = VERB | Tag.CORRECT | Tag.APOLOGY | Tag.NEGATION | Tag.PLEASE | Tag.OR | Tag.HEDGE
    if any(each.has(cues | Tag.COMMAND) for each in sentence) or clause.has(Tag.ARTICLE):
        return stance
    if len(sentence) == 1 and stance is Stance.SURE:
        return Stance.LIKELY
    return Stance.REMARK


def _coordinate(mentions: list[Mention], clauses: Sequence[Clause]) -> None:
    """In "42 or 17" and "Ben had 42 and 17", what holds for one number holds for the other."""
    last = mentions[-1]
    clause = clauses[last.place]
    if not last.place or last.stance not in (Stance.SURE, Stance.LIKELY):
        return
    previous = mentions[-2] if mentions[1:] and mentions[-2].place >= last.place - 2 else None
    if previous and previous.token.has(Tag.ROW) != last.token.has(Tag.ROW):
        return
    above = clauses[last.place - 1]
    if clause.opens_with(Tag.OR) or above.is_only(Tag.OR):
        mentions[-1] = replace(last, stance=Stance.TORN if previous else Stance.LIKELY)
        if previous and previous.stance is not Stance.REFUSED:
            mentions[-2] = replace(previous, stance=Stance.TORN)
    elif above.sentence == clause.sentence and not last.is_firm:
        is_listed = clause.opens_with(Tag.AND) or (len(clause.tokens) == 1 and above.end == ",")
        if is_listed and above.tokens[-1].has(Tag.FIGURE):
            mentions[-1] = replace(last, stance=Stance.LIKELY)
        elif is_listed and previous and above.tokens[-1].has(Tag.NUMBER):
            if previous.stance is not Stance.REFUSED or clause.opens_with(Tag.AND):
                mentions[-1] = replace(last, stance=previous.stance)
