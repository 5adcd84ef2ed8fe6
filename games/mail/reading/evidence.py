"""Judges each mention by the words around it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from games.mail.reading import surroundings
from games.mail.reading.clauses import DENIAL, MENTION, VERB, Clause, is_plain
from games.mail.reading.intents import Command
from games.mail.reading.lexicon import Token
from games.mail.reading.tokens import has
from games.mail.reading.vocabulary import Tag

_REACH = 4  # how many words back a doubt still bears on a verb
_NOT_NOW = Tag.PAST | Tag.WAS | Tag.OTHERS | Tag.WOULD
_CLOUDS_BEHIND = DENIAL | Tag.HEDGE | Tag.LATER | Tag.POSTPONE | Tag.PAST | Tag.WOULD | Tag.WAS
_CLOUDS = _CLOUDS_BEHIND | Tag.OTHERS | Tag.QUESTION
_BEFORE_THE_NUMBER = (
    Tag.ARTICLE | Tag.CARD | Tag.FILLER | Tag.PLEASE | Tag.CORRECT | Tag.BE | MENTION
)


class Stance(Enum):
    SURE = auto()
    LIKELY = auto()
    FAINT = auto()  # nothing speaks for it but that it is a number
    REFUSED = auto()
    TORN = auto()  # one of two
    ASKED = auto()
    SUPPOSED = auto()
    REMARK = auto()


_ENDORSED = {
    Stance.LIKELY: Stance.SURE,
    Stance.FAINT: Stance.SURE,
    Stance.REMARK: Stance.LIKELY,
    Stance.ASKED: Stance.LIKELY,
}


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
            if stance is Stance.SURE and surroundings.is_clouded(clauses, place, is_firm):
                stance = Stance.LIKELY
            elif (
                stance in _ENDORSED
                and not token.has(Tag.GUESSED)
                and surroundings.is_endorsed(clauses, place)
            ):
                stance = _ENDORSED[stance]
            mentions.append(Mention(token, place, stance, is_firm))
            _coordinate(mentions, clauses)
    return mentions


def _in_its_clause(clause: Clause, index: int) -> Stance:
    token = clause.tokens[index]
    left, right = clause.tokens[:index], clause.tokens[index + 1 :]
    place = _place_of_verb(left)
    verb = None if place is None else left[place]
    if has(left, Tag.IF):
        return Stance.SUPPOSED
    if has(left, DENIAL):
        return Stance.LIKELY if _is_denial_in_doubt(left, verb) else Stance.REFUSED
    if _is_denied_after(right, verb):
        return Stance.REFUSED
    if clause.is_question or (clause.opens_with(Tag.QUESTION) and not verb):
        return _in_a_question(clause)
    if clause.has(Tag.NEXT_TURN) or (has(left, _NOT_NOW & ~Tag.OTHERS) and not verb):
        return Stance.REMARK
    near = left[max((place or 0) - _REACH, 0) :]
    if token.has(Tag.TITLE) or has(near, _NOT_NOW):
        return Stance.FAINT
    # "Then" means "later" too, but between two cards it only orders them.
    clouds = [each for each in near if each.has(_CLOUDS) and not each.has(Tag.THEN)]
    if clouds or has(right, _CLOUDS_BEHIND if verb else _CLOUDS) or token.has(Tag.GUESSED):
        return Stance.LIKELY
    if place is None:
        return _without_a_verb(left, right)
    is_begged = left[place].has(Tag.PLAY) and has(right[:1], Tag.PLEASE)
    is_own = (is_begged and place <= 1) or _has_no_other_subject(left[: place + 1])
    return Stance.SURE if is_own and _ends(left[place], left, right) else Stance.LIKELY


def _place_of_verb(left: Sequence[Token]) -> int | None:
    """Of the verb whose object the number is."""
    for place in range(len(left) - 1, -1, -1):
        token = left[place]
        if token.has(VERB):
            return place
        is_adjective = not token.tags and has(left[:place][-1:], Tag.ARTICLE)
        links_mentions = token.has(Tag.LINK) and has(left[:place], MENTION)
        if not (token.has(_BEFORE_THE_NUMBER) or is_adjective or links_mentions):
            break
    return None


def _is_denial_in_doubt(left: Sequence[Token], verb: Token | None) -> bool:
    """It may belong to an earlier thought of a run-on sentence, or be the "no" of "ugh no 17"."""
    denial = max(place for place, token in enumerate(left) if token.has(DENIAL))
    starts_afresh = verb is not None and has(left[denial + 3 :], Tag.SELF)
    return starts_afresh or left[-1].command is Command.NO or has(left[:denial][-1:], Tag.NUMBER)


def _is_denied_after(right: Sequence[Token], verb: Token | None) -> bool:
    said = [token for token in right if not token.has(Tag.FILLER | Tag.CORRECT)]
    if has(said, MENTION):
        return False
    return has(said[:1], DENIAL) and (verb is None or len(said) == 1)


def _in_a_question(clause: Clause) -> Stance:
    if not all(is_plain(token) or token.has(Tag.HEDGE | Tag.OR) for token in clause.tokens):
        return Stance.ASKED
    is_order = clause.has(Tag.PLEASE) and (clause.has(Tag.REQUEST) or not clause.has(VERB))
    return Stance.SURE if is_order and not clause.has(Tag.HEDGE) else Stance.LIKELY


def _has_no_other_subject(left: Sequence[Token]) -> bool:
    """Given the words up to the verb. "Ben will play" and "mad to play" are no choices."""
    for place in range(len(left) - 1, -1, -1):
        token = left[place]
        if token.has(Tag.SELF):
            return True
        if token.has(Tag.PERSON) and not has(left, Tag.GREETING):
            return False
        if not is_plain(token):
            is_subject = token.text.istitle() or has(left[:place][-1:], Tag.ARTICLE)
            is_governed = token.has(Tag.BE | Tag.WORD) or has(left[place + 1 : -1], Tag.LINK)
            runs_on = has(left, Tag.SELF) or (place >= _REACH and left[-1].has(Tag.PLAY))
            return runs_on and not is_subject and not is_governed
    return True


def _ends(verb: Token, left: Sequence[Token], right: Sequence[Token]) -> bool:
    """Whether the number is the verb's whole object, unlike in "I play 18 holes"."""
    if all(is_plain(token) for token in right):
        return True
    is_definite = has(left[-2:], Tag.ARTICLE | Tag.CARD)
    if verb.has(Tag.PLAY):
        return is_definite or bool(right[0].tags)
    if right[0].has(Tag.PLEASE):
        return True
    # "Put down the 21 for the dinner" books a day.
    if (
        has(right[:2], Tag.ARTICLE)
        and not right[-1].tags
        and not has(right[:1], Tag.WORD | Tag.ASIDE)
    ):
        return False
    goes_somewhere = verb.has(Tag.BOARD) and not right[0].has(Tag.WORD | Tag.COMMAND)
    return is_definite and bool(right[0].tags) and not (goes_somewhere or right[0].has(Tag.BE))


def _without_a_verb(left: Sequence[Token], right: Sequence[Token]) -> Stance:
    """With no verb before it, the number has to stand almost alone."""
    is_definite = has(left[-1:], Tag.ARTICLE | Tag.CARD)
    is_called = has(right[:1], Tag.PLEASE | Tag.PLAY)
    if is_definite and has(left[-2:], Tag.PLEASE) and all(map(is_plain, right)):
        return Stance.SURE
    # "Treat 42 as my card" needs no more, and "so my 42 fits" is a conclusion.
    is_declared = has(right[:1], Tag.PLAY) and right[0].text.count(" ") > 1
    concludes = has(left[:1], Tag.SO) and has(right[:1], Tag.FITS) and all(map(is_plain, left))
    if is_declared or (concludes and not has(right, MENTION)):
        return Stance.SURE
    # "I'm 42", "I'm on 42" and "with the 42" are no orders, though each word is plain.
    is_named = has(left[-1:], Tag.PERSON) and left[-1].text.istitle()
    is_subject_named = is_named and not has(left, Tag.GREETING)
    leans = is_subject_named or has(left, Tag.BE | Tag.FAREWELL)
    leans = leans or (has(left, Tag.LINK) and not has([*left, *right], MENTION | Tag.THEN | VERB))
    opens = not leans and all(is_plain(token) or token.has(Tag.PLAN) for token in left)
    if opens and (is_called or all(is_plain(each) or each.has(Tag.PLAN) for each in right)):
        return Stance.SURE
    is_subject = opens and bool(right[0].tags)
    is_retort = any(each.has(Tag.NUMBER) or each.command is Command.NO for each in left[-2:])
    is_notable = is_definite or is_called or is_subject or is_retort
    return Stance.LIKELY if is_notable else Stance.FAINT


def _coordinate(mentions: list[Mention], clauses: Sequence[Clause]) -> None:
    """In "42 or 17" and "Ben had 42 and 17", what holds for one number holds for the other."""
    last = mentions[-1]
    clause = clauses[last.place]
    if not last.place:
        return
    previous = mentions[-2] if mentions[1:] and mentions[-2].place >= last.place - 2 else None
    if previous and previous.token.has(Tag.ROW) != last.token.has(Tag.ROW):
        return
    above = clauses[last.place - 1]
    if clause.opens_with(Tag.OR) or above.is_only(Tag.OR):
        if previous is None:
            mentions[-1] = replace(last, stance=Stance.FAINT)
        elif previous.stance is Stance.REFUSED:
            mentions[-1] = replace(last, stance=Stance.REFUSED)
        else:
            mentions[-2:] = [replace(each, stance=Stance.TORN) for each in (previous, last)]
    elif previous and previous.stance is Stance.REFUSED and _is_restated(above, clause):
        mentions[-1] = replace(last, stance=Stance.SURE)
    elif above.sentence == clause.sentence and last.stance is Stance.SURE and not last.is_firm:
        is_listed = clause.opens_with(Tag.AND) or (len(clause.tokens) == 1 and above.end == ",")
        if is_listed and above.tokens[-1].has(Tag.FIGURE):
            mentions[-1] = replace(last, stance=Stance.LIKELY)
        elif is_listed and previous and above.tokens[-1].has(Tag.NUMBER):
            # "Not 42, 17" is no list.
            is_contrast = previous.stance is Stance.REFUSED and not clause.opens_with(Tag.AND)
            mentions[-1] = last if is_contrast else replace(last, stance=previous.stance)


def _is_restated(above: Clause, clause: Clause) -> bool:
    """As in "no es el 17, es el 42", where nothing else is spoken of."""
    bare = Tag.BE | Tag.ARTICLE | Tag.NUMBER
    names = clause.opens_with(Tag.BE) and clause.has(Tag.ARTICLE) and clause.is_only(bare)
    return names and above.is_only(bare | DENIAL | Tag.FILLER) and not clause.is_question
