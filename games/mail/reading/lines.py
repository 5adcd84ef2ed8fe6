"""The lines that a person wrote, and which of them stand in or below a signature."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from games.mail.reading import boilerplate
from games.mail.reading.lexicon import Token
from games.mail.reading.markers import QUOTE_GAP, SIGNATURE_DELIMITER
from games.mail.reading.tokens import has, tokenize
from games.mail.reading.vocabulary import Tag

_WRAPPED_LENGTHS = range(60, 81)
_LONGEST_NAME = 5
_STARRED = re.compile(r"\*\d+|\d+\*")  # how a chat corrects its last word
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")

_CLOSING = Tag.FAREWELL | Tag.THANKS
_SIGNING = _CLOSING | Tag.NAME | Tag.PERSON | Tag.MARK | Tag.AND | Tag.ARTICLE | Tag.LINK
_ASKING = Tag.NUMBER | Tag.COMMAND | Tag.CHEAPEST | Tag.SPECIAL | Tag.ORDINAL
_SPEAKING = Tag.PLAY | Tag.CORRECT | Tag.RETRACT | Tag.APOLOGY | Tag.PLEASE
_NO_PLACE = _SIGNING | _ASKING | Tag.FILLER | Tag.NEGATION
_LEFT_HANGING = Tag.ARTICLE | Tag.BE | Tag.LABEL | Tag.NEGATION | Tag.PAST | Tag.PLAY | Tag.OR


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    tokens: list[Token]
    is_signed: bool


def written_lines(text: str, language: str, *, specials: bool) -> list[Line]:
    lines: list[Line] = []
    is_signed = has_asked = is_legal = False
    for line in _unwrapped(text):
        tokens = tokenize(line, language, specials=specials)
        if line == QUOTE_GAP:
            is_signed = is_legal = False
        elif SIGNATURE_DELIMITER.fullmatch(line):
            # A long rule also parts a banner from the text below it.
            is_signed = bool(lines) or line == "--"
        elif _is_added(line, tokens):
            is_legal = is_legal or (is_signed and boilerplate.is_small_print(line))
            is_signed = is_signed or bool(lines)
        elif tokens and not (is_legal and _is_more_small_print(tokens)):
            if has(tokens[:1], Tag.POSTSCRIPT):
                is_signed = False
            elif _starts_signature(line, tokens, has_asked):
                is_signed = True
            if has_asked and _STARRED.fullmatch(line):
                tokens = [Token("*", Tag.CORRECT), *tokens]
            if is_signed and not _is_an_afterthought(tokens):
                tokens = [Token(each.text) if each.has(_ASKING) else each for each in tokens]
            has_asked = has_asked or has(tokens, _ASKING)
            if lines and lines[-1].is_signed == is_signed and _runs_on(lines[-1].tokens, tokens):
                above = lines.pop()
                lines.append(Line(f"{above.text} {line}", above.tokens + tokens, is_signed))
            else:
                lines.append(Line(line, tokens, is_signed))
    return lines


def _unwrapped(text: str) -> Iterator[str]:
    """Joins the lines that a mail program wrapped, and parts what it glued together."""
    joined: list[str] = []
    above = ""
    for line in map(str.strip, text.splitlines()):
        is_open = len(above) in _WRAPPED_LENGTHS and (above[-1].isalnum() or above[-1] == ",")
        if is_open and (line[:1].islower() or (line[:1].isdigit() and not line.isdigit())):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
        above = line
    for line in filter(None, joined):
        yield from _without_small_print(line)


def _without_small_print(line: str) -> list[str]:
    if not boilerplate.is_small_print(line):
        return boilerplate.unglued(line)
    first, *others = _SENTENCE_END.split(line, maxsplit=1)
    return [line] if boilerplate.is_small_print(first) else [first, *others]


def _is_added(line: str, tokens: list[Token]) -> bool:
    if has(tokens, Tag.PLAY | Tag.CORRECT) and has(tokens, Tag.NUMBER):
        return False
    if boilerplate.is_footer(line) or boilerplate.is_small_print(line):
        return True
    # In a language that no table knows, a footer is a few strange words and a make of phone.
    words = line.split()
    is_short = len(words) <= 8 and not has(tokens[:2], Tag.NUMBER) and not has(tokens, _SPEAKING)
    return is_short and "," not in line and boilerplate.names_a_device(line)


def _is_more_small_print(tokens: list[Token]) -> bool:
    """Small print runs on for lines that no keyword marks, and is full of "if" and "not"."""
    is_personal = has(tokens, Tag.PLAY | Tag.CARD | Tag.JARGON | Tag.CORRECT | Tag.POSTSCRIPT)
    return not is_personal and not all(token.tags for token in tokens)


def _starts_signature(line: str, tokens: list[Token], has_asked: bool) -> bool:
    is_names = all(
        token.has(_SIGNING) if token.tags else token.text[0].isupper()
        for token in takewhile(lambda token: token.text != "(", tokens)
    ) and not (line.startswith("(") or has(tokens, Tag.NUMBER))
    if is_names and has(tokens[:1], Tag.FAREWELL):
        return True
    if has(tokens, _SPEAKING):
        return False
    if boilerplate.is_address(line) or (has_asked and boilerplate.holds_a_contact(line)):
        return True
    return (
        has_asked
        and is_names
        and len(line.split()) <= _LONGEST_NAME
        and not line.endswith(("!", "?"))
    )


def _is_an_afterthought(tokens: list[Token]) -> bool:
    """Signatures are full of numbers. One counts there if it is spoken of, or stands alone."""
    names = [token for token in tokens[1:] if token.text.istitle() and not token.has(_NO_PLACE)]
    if names and not has(tokens, _SPEAKING | Tag.CHOOSE | Tag.HEDGE | Tag.SELF | Tag.IF):
        # "No. 17, Station Approach" is an address, but "not the 17, Ben" is none.
        is_heading = all(token.text[0].isupper() for token in tokens if len(token.text) > 3)
        if is_heading and (names[1:] or not has(tokens[:1], Tag.NEGATION | Tag.OR | Tag.COMMAND)):
            return False
    cues = _SPEAKING | Tag.CHOOSE | Tag.HEDGE | Tag.SELF
    if has(tokens, cues) or has(tokens[:1], Tag.NEGATION | Tag.COMMAND | Tag.OR | Tag.ARTICLE):
        return True
    return all(token.tags and not token.has(Tag.FIGURE | Tag.LABEL | Tag.NAME) for token in tokens)


def _runs_on(above: list[Token], line: list[Token]) -> bool:
    """Whether the line ends the sentence above it, as "42" does below "Don't play"."""
    is_hanging = above[-1].has(_LEFT_HANGING) and not above[-1].has(Tag.COMMAND | Tag.SPAN)
    return is_hanging and has(line[:2], Tag.NUMBER)
