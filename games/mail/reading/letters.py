"""Parts a reply to a digest into what it says about each lettered game."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from games.mail.reading.boilerplate import is_footer, is_small_print, unglued
from games.mail.reading.intents import Command
from games.mail.reading.lexicon import Token
from games.mail.reading.settings import SETTINGS
from games.mail.reading.tokens import has, tokenize
from games.mail.reading.understanding import MAX_CHARS
from games.mail.reading.vocabulary import Tag

MAX_LETTERS = 200

_LETTER = re.compile(r"(?<![\w'’@./])([A-Za-z]{1,2})(?![^\W\d]|['’@/]|\.[^\W\d])")
_SLASHED = re.compile(r"(?<![\w'’@./:])[A-Za-z]{1,2}(?:/[A-Za-z]{1,2})+(?![\w'’@/]|\.\w)")
_MARK = re.compile(r" ?(?:[:)\]=–—→]|-+>?)+ ?|\. ")
_PIECE_START = re.compile(r"(?:^|[,;]|[./!]\s)[\s*•(\[-]*$")
_PIECE_END = re.compile(r"[,;]|\.\s")
_BREAK = re.compile(r"[^\w ,&+/]")
_TRIMMED = " \t,;/*•([-"
_REACH = 60  # how much text on either side of a letter is looked at

_ANSWER = Tag.NUMBER | Tag.CHEAPEST | Tag.ROW | Tag.OPTION | Tag.SPECIAL | Tag.COMMAND | Tag.PLAN
_BEFORE_AN_ANSWER = Tag.ARTICLE | Tag.CARD | Tag.PLAY | Tag.CHOOSE | Tag.SELF | Tag.ORDINAL
_PART_OF_A_LABEL = Tag.GAME | Tag.LINK | Tag.ARTICLE | Tag.AND
_LEAD_IN = Tag.APOLOGY | Tag.CORRECT | Tag.GREETING | Tag.FILLER | Tag.COMMAND | _PART_OF_A_LABEL
_SECOND_THOUGHTS = Tag.CORRECT | Tag.RETRACT | Tag.IF | Tag.OR | Tag.THEN | Tag.POSTPONE | Tag.HEDGE

_Piece = tuple[tuple[str, ...], str]  # letters, and their text


@dataclass(frozen=True, slots=True)
class _Label:
    letters: tuple[str, ...]  # several in "A and B: 42"
    start: int  # with its "game" or "for"
    end: int
    is_behind: bool = False  # as in "42 for A"


def by_letter(text: str, letters: Sequence[str]) -> tuple[list[tuple[str, str]], str]:
    """Each game's letter and text in the order of writing, and the text that belongs to none."""
    pieces = _parted(text, letters)
    named = dict.fromkeys(letter for owners, _said in pieces for letter in owners)
    pairs = [(letter, _joined(p for p in pieces if letter in p[0])) for letter in named]
    return pairs, _joined(piece for piece in pieces if not piece[0])


def with_the_rest(text: str, letters: Sequence[str], letter: str, hand: Sequence[int]) -> str:
    """One game's text amid the lines without a letter that could cast doubt on it."""
    others = {each.upper() for each in letters} - {letter, "I"}
    kept = ""
    for owners, said in _parted(text, letters):
        words = _words(said)
        doubts = has(words, _SECOND_THOUGHTS | Tag.NEGATION | Tag.ELSEWHERE)
        numbers = {word.value for word in words if word.has(Tag.NUMBER)}
        named = set(_LETTER.findall(said, 1))  # a line may open with the word "A"
        is_about_another = owners or (named & others and letter not in named)
        bears_on_it = (doubts or not numbers.isdisjoint(hand)) and not is_about_another
        if said and (letter in owners or bears_on_it):
            # A doubtful heading, such as "only if Ben has moved:", governs what follows it.
            kept += said + (" " if doubts and said.endswith(":") else "\n")
    return kept.rstrip()


def _joined(pieces: Iterable[_Piece]) -> str:
    return "\n".join(said for _owners, said in pieces if said)


def _parted(text: str, letters: Sequence[str]) -> list[_Piece]:
    known = {letter.upper() for letter in letters}
    found = _LETTER.findall(text[:MAX_CHARS])
    count = sum(len(each) == 1 or each.upper() in known for each in found)
    if len(text) > MAX_CHARS or count > MAX_LETTERS:
        return [((), text)]
    parted: list[_Piece] = []
    above: tuple[str, ...] = ()
    is_answered: dict[str, bool] = {}
    for line in (part for whole in text.splitlines() for part in unglued(whole.strip())):
        is_added = is_footer(line) or is_small_print(line)
        listed = _unslashed(line, known)
        if labels := [] if is_added else _labels(listed, known):
            lead, pieces = _pieces(listed, labels)
            above, new = pieces[-1][0], [((), lead), *pieces]
        elif above and line and not is_added:
            goes_on = not is_answered[above[0]] or _continues(line, len(is_answered))
            new = [(above if goes_on else (), line)]
        else:
            new = [((), line)]
        for owners, said in new:
            is_answered |= {each: is_answered.get(each) or bool(said) for each in owners}
        parted += new
    return parted


def _unslashed(line: str, known: set[str]) -> str:
    """Writes "A/B" as "A&B", if each of them is a game."""

    def listed(found: re.Match[str]) -> str:
        is_games = known.issuperset(found[0].upper().split("/"))
        return found[0].replace("/", "&") if is_games else found[0]

    return _SLASHED.sub(listed, line)


def _words(text: str) -> list[Token]:
    return [token for token in tokenize(text, "") if not token.has(Tag.MARK)]


def _labels(line: str, known: set[str]) -> list[_Label]:
    labels: list[_Label] = []
    for found in _LETTER.finditer(line):
        is_known = found[1].upper() in known
        start = max(labels[-1].end if labels else 0, found.start() - _REACH)
        if start > found.start() or not (is_known or len(found[1]) == 1):
            continue
        if label := _shared_label(line, found, start, known) or _label(
            line, found, start, is_known
        ):
            labels.append(label)
    return labels


def _shared_label(line: str, first: re.Match[str], start: int, known: set[str]) -> _Label | None:
    """The label that a list of letters is, as in "A and B: 42" and "42 for A and B"."""
    if first[1].upper() not in known:
        return None
    listed = [first]
    for found in _LETTER.finditer(line, first.end(), first.end() + _REACH):
        if found[1].upper() not in known or found[1].isupper() != first[1].isupper():
            continue
        between = line[listed[-1].end() : found.start()]
        is_joined = all(word.has(Tag.AND | Tag.ARTICLE) for word in _words(between))
        if not (between.strip() and is_joined) or _BREAK.search(between):
            break
        listed.append(found)
    if not listed[1:]:
        return None
    letters = tuple(dict.fromkeys(found[1].upper() for found in listed))
    start, own, before = _lead_up(line, first, start)
    mark = _MARK.match(line, listed[-1].end())
    end = mark.end() if mark else listed[-1].end()
    after = tokenize(line[end : end + _REACH], "", specials=True)
    if _opens(line, start, before) and (mark or _is_an_answer(after)):
        return _Label(letters, start, end)
    if has(own, Tag.LINK) and has(before, _ANSWER) and not has(after, _ANSWER):
        return _Label(letters, start, end, is_behind=True)
    return None


def _lead_up(line: str, found: re.Match[str], start: int) -> tuple[int, list[Token], list[Token]]:
    """Where the label starts, its own words from the nearest on, and all the words before it."""
    left = line[start : found.start()]
    before = _words(left)
    own = list(takewhile(lambda word: word.has(_PART_OF_A_LABEL), reversed(before)))
    for word in own:
        left = left.rpartition(word.text.split()[0])[0]
    return start + len(left), own, before


def _starts_piece(line: str, start: int) -> bool:
    return bool(_PIECE_START.search(line[max(start - _REACH, 0) : start]))


def _opens(line: str, start: int, before: Sequence[Token]) -> bool:
    return _starts_piece(line, start) or all(word.has(_LEAD_IN) for word in before)


def _label(line: str, found: re.Match[str], start: int, is_known: bool) -> _Label | None:
    """The label that this letter is, unless it is a word such as "a", "I" or "y"."""
    start, own, before = _lead_up(line, found, start)
    mark = _MARK.match(line, found.end())
    end = mark.end() if mark else found.end()
    after = tokenize(line[end : end + _REACH], "", specials=True)
    label = _Label((found[1].upper(),), start, end)
    starts_piece, opens = _starts_piece(line, start), _opens(line, start, before)
    as_word = _words(found[1])[0]
    if not is_known:
        is_letter = not as_word.tags or (mark is not None and found[1].isupper())
        return label if opens and is_letter and _is_an_answer(after) else None
    ends = not after or after[0].has(Tag.MARK | Tag.AND | Tag.PLEASE | Tag.THANKS)
    if has(own, Tag.LINK) and has(before, _ANSWER) and not starts_piece and (ends or mark):
        return _Label(label.letters, start, found.end(), is_behind=True)
    is_named = has(own[:1], Tag.GAME) and (found[1].isupper() or not as_word.tags)
    is_marked = mark is not None and not mark.group().startswith(".")
    if is_named or (opens and is_marked) or line.strip(_TRIMMED + ".") in label.letters:
        return label
    if not as_word.tags:
        is_label = opens or has(before, _ANSWER)
        return label if is_label and has(after, _ANSWER) else None
    if as_word.has(Tag.SELF) and not has(after[:1], Tag.NUMBER | Tag.ROW | Tag.CHEAPEST):
        return None
    if found[1].isupper():
        return label if (opens or has(before, _ANSWER)) and _is_an_answer(after) else None
    return label if opens and has(after[:1], _ANSWER) and _is_an_answer(after) else None


def _is_an_answer(tokens: Sequence[Token]) -> bool:
    """Unlike "las 5 vuelvo" and "5 minute walk"."""
    for token, following in zip(tokens, [*tokens[1:], Token(tags=Tag.MARK)], strict=False):
        if token.has(_ANSWER):
            is_letter = len(following.text) <= 2
            return not following.has(Tag.UNIT | Tag.MONTH) and (bool(following.tags) or is_letter)
        if not token.has(_BEFORE_AN_ANSWER | Tag.MARK | Tag.NEGATION | Tag.HEDGE):
            break
    return False


def _pieces(line: str, labels: Sequence[_Label]) -> tuple[str, list[_Piece]]:
    """What precedes the first label, and each label's text."""
    lead = "" if labels[0].is_behind else line[: labels[0].start].strip(_TRIMMED)
    # The "sorry" of "sorry, A 17" makes it a correction, and the "no" of "no, A 17" too.
    carried = ""
    if has(_words(lead), _SECOND_THOUGHTS | Tag.APOLOGY | Tag.NEGATION) or _is_a_no(lead):
        lead, carried = "", line[: labels[0].start].strip()
    pieces = []
    for index, label in enumerate(labels):
        following = labels[index + 1] if index + 1 < len(labels) else None
        text = line[label.end : following.start if following else None]
        if following and following.is_behind:
            text = "" if label.is_behind else _PIECE_END.split(text)[0]
        if label.is_behind:
            previous = labels[index - 1] if index else _Label((), 0, 0, is_behind=True)
            above = line[previous.end : label.start]
            text = (above if previous.is_behind else _PIECE_END.split(above)[-1]).strip() + text
        text = text.strip(_TRIMMED)
        head, comma, tail = text.rpartition(",")
        leads_in = (
            following and comma and (has(_words(tail), Tag.APOLOGY) and len(_words(tail)) == 1)
        )
        pieces.append((label.letters, f"{carried} {head if leads_in else text}".strip()))
        carried = f"{tail}," if leads_in else ""
    return lead, pieces


def _is_a_no(text: str) -> bool:
    return [word.command for word in _words(text)] == [Command.NO]


def _continues(line: str, answered: int) -> bool:
    """Whether a line without a letter goes on about the game above it."""
    words = _words(line)
    if has(words, Tag.AWAY | Tag.DIGEST) or any(word.command in SETTINGS for word in words):
        return False
    if answered > 1:  # a correction could be about any of them
        return has(words[:1], Tag.ROW | Tag.CHEAPEST | Tag.THEN)
    if has(words, _SECOND_THOUGHTS) or has(words[:1], Tag.ROW | Tag.CHEAPEST | Tag.NEGATION):
        return True
    is_bare = all(word.has(_ANSWER | _BEFORE_AN_ANSWER) for word in words)
    is_spoken = is_bare or has(words, Tag.APOLOGY | Tag.COMMAND | Tag.PLAY)
    return (has(words, Tag.NUMBER) and is_spoken) or _is_a_no(line)
