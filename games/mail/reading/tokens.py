"""From a line of text to tagged tokens."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from games.mail.reading.folding import tidy
from games.mail.reading.intents import Command
from games.mail.reading.lexicon import Token, language_of, lexicon, spelling
from games.mail.reading.vocabulary import VOCABULARIES, Tag

_ORDINAL_ENDINGS = "|".join(
    ending for vocabulary in VOCABULARIES.values() for ending in vocabulary.ordinal_endings.split()
)
_ORDINAL = re.compile(rf"(\d\d?)\.?(?:{_ORDINAL_ENDINGS})\b", re.IGNORECASE)
_PIECE = re.compile(
    rf"""
    (?:https?://|www\.)\S+ | [\w.+-]{{1,64}}@[\w.-]+
    | {_ORDINAL.pattern}
    | [$£€+]\ ?\d+(?:[.,]\d+)* | \d+(?:[.,]\d+)?\ ?[$£€%°] | \d+(?:[.:/-]\d+)+ | \d*\ufffd\d*
    | (?<!\S)-\d+(?![\d-]) | \d+
    | [^\W\d_]+(?:'[^\W\d_]+)*
    | \.{{2,}} | -?-> | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_EMOTICON = re.compile(r"(?<!\w)(?:[:;]-?[()DP]|<3|[xX][dD]+)(?!\w)")
_HYPHEN_IN_WORD = re.compile(r"(?<=[^\W\d])[-_](?=[^\W\d])")
_INITIALS = re.compile(r"\b([^\W\d])\.([^\W\d])\b\.?")
_NUMBER_SIGN = re.compile(r"\b([nN])\.?[º°]\.?")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_DECORATION = set("\"'*_#=~`[]<\\/")
_KIND = Tag.PLEASE | Tag.THANKS
_BEFORE_A_NAME = Tag.GREETING | Tag.THANKS | Tag.FAREWELL | Tag.PERSON | Tag.NAME
_SYMBOLS = {
    **dict.fromkeys("👍👌✅✔☑", Token(tags=Tag.COMMAND, command=Command.OK)),
    **dict.fromkeys("👎❌❎🚫⛔🛑🙅", Token(tags=Tag.COMMAND | Tag.RETRACT, command=Command.NO)),
    **dict.fromkeys("🤔❓❔", Token(tags=Tag.HEDGE)),
    **dict.fromkeys("🎂🎈", Token(tags=Tag.OCCASION)),
    **dict.fromkeys(("→", "->", "-->", "➡"), Token(tags=Tag.THEN)),
    "&": Token(tags=Tag.AND),
}


def has(tokens: Iterable[Token], tags: Tag) -> bool:
    return any(token.has(tags) for token in tokens)


def language_of_text(text: str, default: str) -> str:
    return language_of([spelling(piece.group()) for piece in _pieces(text)], default)


def tokenize(line: str, language: str, *, specials: bool = False) -> list[Token]:
    """Every language is understood. Where two share a word, the line's own has the say."""
    pieces = _pieces(line)
    words = [spelling(piece.group()) for piece in pieces]
    own = language_of(words, language)
    lexicons = [lexicon(name, specials=specials) for name in dict.fromkeys([own, *VOCABULARIES])]
    is_lone = sum(word.isalnum() for word in words) == 1
    tokens: list[Token] = []
    index = 0
    while index < len(pieces):
        matches = (each.longest(words, index) for each in lexicons)
        # A word that is all that was written is a number if any language says so.
        length, token = max(matches, key=lambda m: (m[0], is_lone and m[1].has(Tag.NUMBER)))
        if length:
            text = " ".join(piece.group() for piece in pieces[index : index + length])
            tokens.append(replace(token, text=text))
        else:
            tokens.append(_unlisted(pieces[index].group()))
        index += length or 1
        if index > 1 and pieces[index - 2].end() == pieces[index - 1].start():
            _spoil_code(tokens)
    whole = [
        token
        for before, token in pairwise([Token(), *tokens])
        if not (token.text == "." and before.has(Tag.ABBREVIATION))
    ]
    return _with_guesses(whole, own)


def _pieces(line: str) -> list[re.Match[str]]:
    line = _NUMBER_SIGN.sub(r"\1º ", tidy(line))
    line = _INITIALS.sub(r"\1\2", _EMOTICON.sub(",", line))
    line = _STRETCHED.sub(_unstretched, _HYPHEN_IN_WORD.sub(" ", line))
    return [piece for piece in _PIECE.finditer(line) if piece.group() not in _DECORATION]


def _unstretched(found: re.Match[str]) -> str:
    return found[0] if found[0].lower() in ("www", "mmm") else found[1]


def _unlisted(text: str) -> Token:
    if text in _SYMBOLS:
        return replace(_SYMBOLS[text], text=text)
    digits = text.removeprefix("-")
    if digits.isdecimal() and len(digits) <= (2 if digits.startswith("0") else 3):
        # A dash may be a bullet or a minus.
        return Token(text, Tag.NUMBER if digits == text else Tag.NUMBER | Tag.GUESSED, int(digits))
    if found := _ORDINAL.fullmatch(text):
        return Token(text, Tag.ORDINAL, int(found[1]))
    if any(character.isdigit() or character in "@\ufffd" for character in text):
        return Token(text, Tag.FIGURE)
    return Token(text) if unicodedata.category(text[0]).startswith("L") else Token(text, Tag.MARK)


def _spoil_code(tokens: list[Token]) -> None:
    """Digits that touch an unknown word or a capital are part of a code, as in "S23"."""
    pair = tokens[-2:]
    is_strange = any(not token.tags or re.fullmatch("[A-WYZ]", token.text) for token in pair)
    if has(pair, Tag.NUMBER) and is_strange:
        tokens[-2:] = [Token("".join(token.text for token in pair), Tag.FIGURE)]


def _with_guesses(tokens: list[Token], language: str) -> list[Token]:
    """Tags the unknown words whose place gives them away: names and slips of the finger."""
    for index, token in enumerate(tokens):
        if token.has(Tag.NUMBER) and _is_an_age(tokens, index):
            tokens[index] = Token(token.text, Tag.FIGURE)
        elif token.has(Tag.NUMBER):
            _mend_verb(tokens, index, language)
        elif not token.tags and index:
            before = tokens[index - 1]
            signs = token is tokens[-1] and token.text.istitle() and before.has(Tag.NUMBER)
            if before.has(Tag.NUMBER) and lexicon(language).mistyped(spelling(token.text)) & _KIND:
                tokens[index] = replace(token, tags=Tag.FILLER)
            elif signs or (token.text[0].isupper() and before.has(_BEFORE_A_NAME)):
                tokens[index] = replace(token, tags=Tag.NAME)
    return tokens


def _is_an_age(tokens: list[Token], number: int) -> bool:
    """As in "my daughter (7) says"."""
    if number < 2 or [each.text for each in tokens[number - 1 : number + 2 : 2]] != ["(", ")"]:
        return False
    return not tokens[number - 2].tags or tokens[number - 2].has(Tag.PERSON | Tag.NAME)


def _mend_verb(tokens: list[Token], number: int, language: str) -> None:
    end = number
    if end and tokens[end - 1].has(Tag.ARTICLE) and not tokens[end - 1].has(Tag.LINK):
        end -= 1
    is_noun = has(tokens[: max(end - 1, 0)][-1:], Tag.ARTICLE)
    if end and not is_noun and not (word := tokens[end - 1]).tags:
        is_slip = Tag.PLAY in lexicon(language).mistyped(spelling(word.text))
        tokens[end - 1] = replace(word, tags=Tag.CHOOSE) if is_slip else word
