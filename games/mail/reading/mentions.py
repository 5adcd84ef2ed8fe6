"""Finds what could be a card, a row or an option, and rules out the numbers that are not.

Afterwards a token is tagged NUMBER only if it is such a mention, and then also as what it names.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from games.mail.reading.clauses import PLAIN, Clause
from games.mail.reading.dates import LAST_DAY
from games.mail.reading.intents import Context
from games.mail.reading.lexicon import Token
from games.mail.reading.tokens import has
from games.mail.reading.vocabulary import VOCABULARIES, Tag
from games.rules.cards import HIGHEST_CARD

CARD = Tag.NUMBER | Tag.PICK
ROW = Tag.NUMBER | Tag.ROW
CHEAPEST = Tag.NUMBER | Tag.ROW | Tag.CHEAPEST
OPTION = Tag.NUMBER | Tag.OPTION

_TITLE_CARD = 6
_MISHEARD = {word: value for each in VOCABULARIES.values() for word, value in each.misheard.items()}
_TURNS = Tag.NEGATION | Tag.KEEP | Tag.CORRECT | Tag.THEN | Tag.PLAY | Tag.CHOOSE | Tag.SELF
_CHOOSING = Tag.PLAY | Tag.CHOOSE | Tag.ARTICLE | Tag.CARD


def with_mentions(clauses: Sequence[Clause], context: Context) -> list[Clause]:
    found: list[Clause] = []
    for clause in clauses:
        tokens = _named(_joined(clause.tokens, context), context)
        marked = [_classified(tokens, index, context) for index in range(len(tokens))]
        found += _one_card_each(replace(clause, tokens=_exchanged(marked)))
    return found


def _joined(tokens: Sequence[Token], context: Context) -> list[Token]:
    """Dictation tears numbers apart: "four two", "40 2", "forty to". The hand shows when."""
    joined: list[Token] = []
    for index, token in enumerate(tokens):
        ends = all(each.has(Tag.PLEASE | Tag.THANKS) for each in tokens[index + 1 : index + 2])
        ones = token.value if token.has(Tag.NUMBER) else ends * _MISHEARD.get(token.text.lower(), 0)
        if has(joined[-1:], Tag.NUMBER) and 0 < ones < 10:
            first = joined[-1].value
            whole = first * 10 + ones if first < 10 else first + ones
            if whole in context.cards and (first < 10 or first % 10 == 0):
                is_doubtful = first in context.cards or joined[-1].text.isdigit()
                tags = Tag.NUMBER | Tag.GUESSED if is_doubtful else Tag.NUMBER
                joined[-1] = Token(str(whole), tags, whole)
                continue
        joined.append(token)
    return joined


def _named(tokens: list[Token], context: Context) -> list[Token]:
    """Makes one token of "row 2", "second row" and "option 3"."""
    named: list[Token] = []
    for token in tokens:
        before = named[-1] if named else Token()
        pair = (before, token)
        noun = next((each for each in pair if each.has(Tag.ROW | Tag.OPTION)), None)
        if noun and not noun.has(Tag.NUMBER):
            other = token if noun is before else before
            value = _position(other, context)
            if noun is before and token.has(Tag.NUMBER):
                value = token.value
            if value:
                named[-1] = Token(token.text, ROW if noun.has(Tag.ROW) else OPTION, value)
                continue
        named.append(token)
    return named


def _position(token: Token, context: Context) -> int:
    if token.has(Tag.LAST):
        return context.options or max(context.rows, default=0)
    return token.value if token.has(Tag.ORDINAL) else 0


def _classified(tokens: list[Token], index: int, context: Context) -> Token:
    token = tokens[index]
    if token.tags in (ROW, OPTION):
        return token
    if token.has(Tag.CHEAPEST):
        return Token(token.text, CHEAPEST)
    if token.has(Tag.TITLE):
        is_alone = all(each.has(Tag.TITLE | Tag.SELF | Tag.PLEASE | Tag.FILLER) for each in tokens)
        if is_alone and _TITLE_CARD in context.cards:
            return Token(token.text, CARD | Tag.TITLE, _TITLE_CARD)
        return Token(token.text, Tag.NAME)
    if context.phase in ("choose_row", "choose_special") and _position(token, context):
        return Token(token.text, _kind(tokens, index, context), _position(token, context))
    if not token.has(Tag.NUMBER):
        return token
    if token.has(Tag.PRONOUN) and not _is_a_number(tokens, index):
        is_filler = has(tokens[:index][-1:], Tag.ORDINAL | Tag.LAST)
        return Token(token.text, Tag.FILLER if is_filler else Tag.WORD)
    if _is_quantity(tokens, index):
        return Token(token.text, Tag.FIGURE)
    return Token(token.text, _kind(tokens, index, context) | token.tags & Tag.GUESSED, token.value)


def _is_a_number(tokens: list[Token], index: int) -> bool:
    others = tokens[:index] + tokens[index + 1 :]
    follows = index == 0 or tokens[index - 1].has(_CHOOSING | Tag.THEN)
    return follows and all(token.has(PLAIN | Tag.NUMBER | Tag.CHEAPEST) for token in others)


def _is_quantity(tokens: list[Token], index: int) -> bool:
    """Whether the number is plainly a date, a time, an amount or part of an address."""
    value = tokens[index].value
    before = tokens[index - 1] if index else Token()
    after = tokens[index + 1 : index + 3]
    if before.has(Tag.LABEL) or has(after[:1], Tag.UNIT):
        return True
    if before.has(Tag.CARD) and has(tokens[: index - 1][-1:], Tag.LABEL):
        return True
    if value <= LAST_DAY:
        month = after[1:] if has(after[:1], Tag.LINK) else after[:1]
        if has([before, *month], Tag.MONTH) or before.has(Tag.WEEKDAY):
            return True
    # Groups of digits in a row are a telephone number.
    run = [
        token
        for side in (reversed(tokens[:index]), tokens[index + 1 :])
        for token in takewhile(lambda each: each.has(Tag.NUMBER | Tag.FIGURE), side)
    ]
    return any(token.has(Tag.FIGURE) or token.value > HIGHEST_CARD for token in run)


def _kind(tokens: list[Token], index: int, context: Context) -> Tag:
    """What a bare number is depends on what was asked."""
    value = tokens[index].value
    if has(tokens[:index][-1:], Tag.CARD) and value in context.cards + context.face_up:
        return CARD
    if context.phase == "choose_special":
        return CARD if has(tokens, Tag.SPECIAL) else OPTION
    if context.phase == "choose_row":
        names_row = any(token.tags == ROW or token.has(Tag.CHEAPEST) for token in tokens)
        is_card = value in context.face_up + context.cards and value not in context.rows
        return CARD if is_card or (names_row and value in context.face_up) else ROW
    return CARD


def _places(tokens: Sequence[Token]) -> list[int]:
    return [index for index, token in enumerate(tokens) if token.has(Tag.NUMBER)]


def _exchanged(tokens: list[Token]) -> tuple[Token, ...]:
    """Reads "change 42 to 17" as "not 42, make it 17"."""
    places = _places(tokens)
    if len(places) == 2 and has(tokens[: places[0]], Tag.CHANGE):
        first, second = places
        is_plain = all(token.has(PLAIN | Tag.CHANGE) for token in tokens[:first])
        if is_plain and tokens[first + 1].has(Tag.LINK) and first + 1 < second:
            tokens[first + 1] = Token(tokens[first + 1].text, Tag.CORRECT | Tag.CHOOSE)
            return (Token(tags=Tag.NEGATION), *tokens[first:])
    return tuple(tokens)


def _one_card_each(clause: Clause) -> Iterator[Clause]:
    """Finds the comma that is missing from "42 not 17" and "42 then 17"."""
    start = 0
    for first, second in pairwise(_places(clause.tokens)):
        for index in range(first + 1, second):
            token = clause.tokens[index]
            if token.has(_TURNS) and not token.command:
                yield clause.part(start, index)
                start = index
                break
    yield clause.part(start)
