"""From a line of text to tagged tokens."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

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
_EMOTICON = re.compile(r"(?<!\w)(?:[:;]-?[()DP]|<3|xD)(?!\w)")
_HYPHEN_IN_WORD = re.compile(r"(?<=[^\W\d])[-_](?=[^\W\d])")
_INITIALS = re.compile(r"\b([^\W\d])\.([^\W\d])\b\.?")
_NUMBER_SIGN = re.compile(r"\b([nN])\.?[º°]\.?")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_DECORATION = set("\"'*_#=~`[]<\\/")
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
    tokens: list[Token] = []
    index = 0
    while index < len(pieces):
        matches = (each.longest(words, index) for each in lexicons)
        length, token = max(matches, key=lambda match: match[0])
        if length:
            text = " ".join(piece.group() for piece in pieces[index : index + length])
            tokens.append(replace(token, text=text))
        else:
            tokens.append(_unlisted(pieces[index].group()))
        index += length or 1
        if index > 1 and pieces[index - 2].end() == pieces[index - 1].start():
            _spoil_code(tokens)
    return _with_guesses(tokens, own)


def _pieces(line: str) -> list[re.Match[str]]:
    line = _NUMBER_SIGN.sub(r"\1º ", tidy(line))
    line = _INITIALS.sub(r"\1\2", _EMOTICON.sub(",", line))
    line = _STRETCHED.sub(_unstretched, _HYPHEN_IN_WORD.sub(" ", line))
    return [piece for piece in _PIECE.finditer(line) if piece.group() not in _DECORATION]


def _unstretched(found: re.Match[str]) -> str:
    return found[0] if found[0].lower() == "www" else found[1]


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
    """Digits that touch an unknown word are part of a code, as in "S23"."""
    pair = tokens[-2:]
    if has(pair, Tag.NUMBER) and not all(token.tags for token in pair):
        tokens[-2:] = [Token("".join(token.text for token in pair), Tag.FIGURE)]


def _with_guesses(tokens: list[Token], language: str) -> list[Token]:
    """Tags the unknown words whose place gives them away: names, and mistyped verbs."""
    for index, token in enumerate(tokens):
        if token.tags:
            continue
        before = tokens[max(index - 1, 0) : index]
        after = [each for each in tokens[index + 1 : index + 4] if not each.has(Tag.ARTICLE)]
        if has(after[:1], Tag.NUMBER) and lexicon(language).is_mistyped_verb(spelling(token.text)):
            tokens[index] = replace(token, tags=Tag.CHOOSE)
        elif token.text[0].isupper() and has(before, _BEFORE_A_NAME):
            tokens[index] = replace(token, tags=Tag.NAME)
    return tokens
