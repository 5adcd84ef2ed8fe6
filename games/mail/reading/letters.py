"""Parts a reply to a digest into what it says about each lettered game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from games.mail.reading import boilerplate
from games.mail.reading.lexicon import Token
from games.mail.reading.markers import QUOTE_GAP, SIGNATURE_DELIMITER
from games.mail.reading.tokens import has, tokenize
from games.mail.reading.understanding import MAX_CHARS
from games.mail.reading.vocabulary import Tag

_LETTER = re.compile(r"(?<![\w'’@./])([A-Za-z]{1,2})(?![^\W\d]|['’@/]|\.[^\W\d])")
_MARK = re.compile(r" ?(?:[:)\]=.–—]|-+>?|→)+ ?")
_PIECE_START = re.compile(r"(?:^|[,;./!]\s|[,;])[\s*•(\[-]*$")
_PIECE_END = re.compile(r"[,;]|\.\s|$")
_REACH = 60  # how much text on either side of a letter is looked at
_TRIMMED = " \t,;/*•([-"

_ANSWER = Tag.NUMBER | Tag.CHEAPEST | Tag.ROW | Tag.OPTION | Tag.SPECIAL | Tag.COMMAND | Tag.PLAN
_BEFORE_AN_ANSWER = Tag.ARTICLE | Tag.CARD | Tag.PLAY | Tag.CHOOSE | Tag.SELF | Tag.ORDINAL
_NO_ANSWER = Tag.UNIT | Tag.MONTH
_LEAD_IN = Tag.APOLOGY | Tag.CORRECT | Tag.AND | Tag.LINK | Tag.GAME | Tag.ARTICLE | Tag.GREETING
_SECOND_THOUGHTS = Tag.CORRECT | Tag.RETRACT | Tag.IF | Tag.OR | Tag.THEN | Tag.POSTPONE | Tag.HEDGE


@dataclass(frozen=True, slots=True)
class _Label:
    letter: str
    start: int  # of the label, with its "game" or "for"
    end: int
    is_behind: bool = False  # as in "42 for A"


def by_letter(text: str, letters: Sequence[str]) -> tuple[list[tuple[str, str]], str]:
    """Each game's letter and text in the order of writing, and the text that belongs to none."""
    known = {letter.upper() for letter in letters}
    games: dict[str, list[str]] = {}
    rest: list[str] = []
    above = ""
    is_signed = False
    # Whole lines only: half of 42 is another card.
    text = text if len(text) <= MAX_CHARS else text[:MAX_CHARS].rpartition("\n")[0]
    for line in (part for line in text.splitlines() for part in boilerplate.unglued(line.strip())):
        is_added = boilerplate.is_footer(line) or boilerplate.is_small_print(line)
        is_signed = line != QUOTE_GAP and (is_signed or bool(SIGNATURE_DELIMITER.fullmatch(line)))
        labels = [] if is_added else _labels(line, known)
        if labels and is_signed and not has(_words(line), Tag.CORRECT | Tag.APOLOGY):
            labels = []
        if labels:
            lead, pieces = _pieces(line, labels)
            rest.append(lead)
            for above, piece in pieces:
                games.setdefault(above, []).append(piece)
        elif above and line and not is_added and (not any(games[above]) or _continues(line)):
            games[above].append(line)
        else:
            rest.append(line)
    pairs = [(letter, "\n".join(filter(None, texts))) for letter, texts in games.items()]
    return pairs, "\n".join(filter(None, rest))


def _words(text: str) -> list[Token]:
    tokens = tokenize(text, "", specials=False)
    return [token for token in tokens if not token.has(Tag.MARK)]


def _labels(line: str, known: set[str]) -> list[_Label]:
    labels: list[_Label] = []
    for found in _LETTER.finditer(line):
        letter = found[1].upper()
        if len(letter) > 1 and letter not in known:
            continue
        start = labels[-1].end if labels else 0
        if label := _label(line, found, max(start, found.start() - _REACH), letter in known):
            labels.append(label)
    return labels


def _label(line: str, found: re.Match[str], start: int, is_known: bool) -> _Label | None:
    letter = found[1].upper()
    left = line[start : found.start()]
    mark = _MARK.match(line, found.end())
    end = mark.end() if mark else found.end()
    before, after = _words(left), tokenize(line[end : end + _REACH], "", specials=True)
    lead = 0
    while has(before[: len(before) - lead][-1:], Tag.GAME | Tag.LINK | Tag.ARTICLE | Tag.AND):
        lead += 1
    lead_words = sum(len(token.text.split()) for token in before[len(before) - lead :])
    begins = start + len(re.sub(rf"(?:\S+\s*){{{lead_words}}}$", "", left))
    is_named = has(before[-1:], Tag.GAME) and not has(before[-1:], Tag.PLAY)
    is_word = has(_words(letter), ~Tag.NAME)
    ends = not after or after[0].has(Tag.MARK | Tag.AND | Tag.PLEASE | Tag.THANKS)
    answered = has(before[: len(before) - lead], _ANSWER) and not _PIECE_START.search(line[:begins])
    if has(before[len(before) - lead :], Tag.LINK) and answered and (ends or mark) and is_known:
        return _Label(letter, begins, found.end(), is_behind=True)
    opens = bool(_PIECE_START.search(line[:begins])) or all(each.has(_LEAD_IN) for each in before)
    if is_known and (is_named or (opens and mark and "." not in mark.group())):
        return _Label(letter, begins, end)
    if is_known and not after and line.strip(_TRIMMED + ".") == letter:
        return _Label(letter, begins, end)
    is_capital = found[1].isupper()
    if is_word and not (is_capital and is_known):
        # "I play 42", "y 17" and "a 42" in the middle of a line are just words.
        is_bare = has(after[:1], _ANSWER) and (is_known or bool(mark))
        is_label = opens and is_bare and (not before or is_known)
    else:
        is_label = opens or (is_known and (bool(lead) or has(before[-1:], _ANSWER)))
    if (
        is_word
        and after
        and after[0].has(Tag.PLAY | Tag.CHOOSE)
        and _words(letter)[0].has(Tag.SELF)
    ):
        return None
    is_loose = is_known and not is_word and opens and has(after, _ANSWER)
    return _Label(letter, begins, end) if is_label and (is_loose or _is_an_answer(after)) else None


def _is_an_answer(tokens: Sequence[Token]) -> bool:
    for index, token in enumerate(tokens):
        if token.has(_ANSWER):
            following = tokens[index + 1 : index + 2]
            return not has(following, _NO_ANSWER) and all(
                each.tags or len(each.text) <= 2 for each in following
            )
        if not token.has(_BEFORE_AN_ANSWER | Tag.MARK | Tag.NEGATION):
            break
    return False


def _pieces(line: str, labels: Sequence[_Label]) -> tuple[str, list[tuple[str, str]]]:
    """What precedes the first label, and each label's text."""
    lead = "" if labels[0].is_behind else line[: labels[0].start].strip(_TRIMMED)
    # The "sorry" of "sorry, A 17" is what makes it a correction, and a "not" must not get lost.
    is_carried = has(_words(lead), _SECOND_THOUGHTS | Tag.APOLOGY | Tag.NEGATION | Tag.QUESTION)
    carried = lead if is_carried else ""
    pieces = []
    for index, label in enumerate(labels):
        following = labels[index + 1] if index + 1 < len(labels) else None
        if label.is_behind:
            text = line[labels[index - 1].end if index else 0 : label.start].strip(_TRIMMED)
            if following is None:
                text += line[label.end :]
        else:
            text = line[label.end : following.start if following else None]
            if following and following.is_behind:
                text = _PIECE_END.split(text)[0]
        text, _, tail = (
            text.strip(_TRIMMED).rpartition(",")
            if following and _is_a_lead_in(text)
            else (text, "", "")
        )
        pieces.append((label.letter, f"{carried} {text.strip(_TRIMMED)}".strip()))
        carried = tail.strip()
    return "" if is_carried else lead, pieces


def _is_a_lead_in(text: str) -> bool:
    """Whether the text ends in words that belong to the next letter, as in "42, sorry, B 17"."""
    _, comma, tail = text.strip(_TRIMMED).rpartition(",")
    words = _words(tail)
    return bool(comma) and all(word.has(Tag.APOLOGY) for word in words)


def _continues(line: str) -> bool:
    """Whether a line without a letter goes on about the game above it."""
    words = _words(line)
    if has(words, Tag.AWAY | Tag.DIGEST):
        return False
    if has(words, _SECOND_THOUGHTS) or has(words[:1], Tag.ROW | Tag.CHEAPEST | Tag.NEGATION):
        return True
    is_no = has(words[:1], Tag.COMMAND) and len(words) == 1
    is_bare = all(word.has(_ANSWER | _BEFORE_AN_ANSWER) for word in words)
    return (has(words, Tag.NUMBER) and (is_bare or has(words, Tag.APOLOGY | Tag.COMMAND))) or (
        is_no and words[0].command == "no"
    )
