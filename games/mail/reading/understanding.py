"""From the new text of a reply to what it asks for.

A wrong move is far worse than a second mail. So one sentence has to match the grammar as a whole,
and nothing around it may name another number, ask, deny or correct.
"""

import re
from dataclasses import dataclass, field, replace

from games.mail.reading import signatures
from games.mail.reading import vocabulary as v
from games.mail.reading.grammar import is_pleasantry, read_sentence, words
from games.mail.reading.intents import Command, Intent, Move, Number, Reason, Unclear
from games.mail.reading.markers import QUOTE_GAP

MAX_CHARS = 10_000
MAX_EXCERPT_CHARS = 80
_HIGHEST_CARD = 104
_LAST_DAY = 31
_SHORT_LINE_WORDS = 12  # longer lines of a signature are small print, which holds any word

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_FULL_STOP = re.compile(r"\w{4}(?:\.|!+)$")  # not that of "No." or "Apt."
_NAME = r"(?: [^\W\d_]+){1,2}"
_HELLO_NAME = re.compile(rf"^\W?(?:{v.GREETING})({_NAME}) ?(?:[,:!.]|$)", re.IGNORECASE)
_THANKS_NAME = re.compile(rf"\b(?i:{v.THANKS}|{v.FAREWELL}),?((?= [^a-z]){_NAME})[.!]*$")
_CORRECTION = re.compile(rf"\b(?:{v.CORRECTION})\b|^(?:no )+$|^(?:no|not|or|o) (?:el |the )?\d+ $")
_DOUBT = re.compile(rf"\b(?:{v.DOUBT}|{v.CORRECTION})\b|[👎❌❎🚫⛔🛑🙅🤔]")
_GAME_WORD = re.compile(rf"\b(?:{v.GAME_WORD})\b")
_NAMES_A_MOVE = re.compile(rf"\b(?:{v.GAME_WORD}) (?:(?:{v.ARTICLE}) )?\d")
_SPEAKS_OF_A_NUMBER = re.compile(
    rf"\b(?:(?:the|el|{v.SUBJECT}|{v.CHOOSE}) (?:\w+ )?|la |(?:{v.APOLOGY}|not) .*\b)\d{{1,3}} "
)
_OBJECTS = re.compile(r"no[,!]", re.IGNORECASE)
_THANKS = re.compile(f"(?:{v.THANKS}) ")
_POSTSCRIPT = re.compile(r"p ?[sd] ")
_NOT_A_CARD = re.compile(rf"\b(?:{v.ROW}|{v.OPTION}) \d+ ")
_HARMLESS = (Command.HELP, Command.STATUS)


@dataclass
class _Reading:
    intents: list[Intent] = field(default_factory=list)
    written: list[str] = field(default_factory=list)  # the sentences that matter, as typed
    in_signature: bool = False
    after_chatter: bool = False
    spoiled: bool = False


def understand(text: str) -> Intent:
    """What the new text of a reply asks for. It never raises."""
    if len(text) > MAX_CHARS:
        return Unclear(Reason.NOT_UNDERSTOOD, excerpt=_excerpt([text[:MAX_CHARS]]))
    reading = _Reading()
    for line in map(str.strip, text.splitlines()):
        if line == QUOTE_GAP:
            reading.in_signature = False
        elif line:
            _read_line(reading, line)
    intents = list(dict.fromkeys(reading.intents))
    if len(intents) == 1 and not reading.spoiled and not isinstance(intents[0], Unclear):
        return intents[0]
    return _explain(reading.written, intents)


def _read_line(reading: _Reading, line: str) -> None:
    said = words(line)
    if _POSTSCRIPT.match(said):
        reading.in_signature = False
    if signatures.is_boilerplate(line) and not _NAMES_A_MOVE.search(said):
        reading.in_signature = True
    elif reading.in_signature:
        _check_signature_line(reading, line, said)
    elif not reading.written and _is_salutation(line, said):
        # What follows "Thanks," may be a signature, so a bare number is not enough there.
        reading.after_chatter = bool(_THANKS.match(said))
    elif _starts_signature(line, said):
        reading.in_signature = True
        if not reading.intents and not signatures.is_closing(line):
            reading.written.append(line)
    else:
        _read_sentences(reading, line)


def _is_salutation(line: str, said: str) -> bool:
    """An opening such as "Ana," or "Thanks,"."""
    is_one_word = line.endswith(",") and line[:-1].isalpha() and line.istitle()
    return is_one_word and not (_matters(line, said) or signatures.is_closing(line))


def _matters(line: str, said: str) -> bool:
    return bool(_DOUBT.search(said) or _GAME_WORD.search(said) or _intent(_without_names(line)))


def _starts_signature(line: str, said: str) -> bool:
    if _matters(line, said):
        return False
    if signatures.is_closing(line):
        return True
    return not is_pleasantry(words(_without_names(line))) and signatures.is_name_or_contact(line)


def _check_signature_line(reading: _Reading, line: str, said: str) -> None:
    """A signature never gives a move, but second thoughts below it still stop one."""
    intent = read_sentence(said)
    if isinstance(intent, Number) and intent.value > _HIGHEST_CARD:
        return
    is_short = said.count(" ") <= _SHORT_LINE_WORDS
    corrects = is_short and _has_second_thoughts(line, said)
    if (intent and intent not in reading.intents) or corrects or _NAMES_A_MOVE.search(said):
        reading.spoiled = True
        reading.written.append(line)


def _has_second_thoughts(line: str, said: str) -> bool:
    objects = _OBJECTS.match(line) or (_DOUBT.search(said) and _GAME_WORD.search(said))
    return bool(objects or _CORRECTION.search(said) or _SPEAKS_OF_A_NUMBER.search(said))


def _without_names(sentence: str) -> str:
    """Drops the name from "Hi Ana, ..." and from "... thanks, Ana"."""
    for pattern in (_HELLO_NAME, _THANKS_NAME):
        if found := pattern.search(sentence):
            name = words(found[1])
            if not (_DOUBT.search(name) or _GAME_WORD.search(name) or read_sentence(name)):
                sentence = sentence[: found.start(1)] + sentence[found.end(1) :]
    return sentence


def _intent(sentence: str) -> Intent | None:
    said = words(sentence)
    if intent := read_sentence(said):
        return intent
    asked = read_sentence(said.replace("? ", "").replace("¿ ", ""))
    return asked if asked in _HARMLESS else None


def _read_sentences(reading: _Reading, line: str) -> None:
    whole = _intent(_without_names(line))
    sentences = [line] if whole else _SENTENCE_END.split(line)
    for sentence, following in zip(sentences, [*sentences[1:], ""], strict=True):
        bare = _without_names(sentence)
        if is_pleasantry(said := words(bare)):
            continue
        reading.written.append(sentence)
        if intent := _intent(bare):
            reading.spoiled |= _is_out_of_place(reading, intent, sentence, following)
            _add(reading, intent)
        else:
            reading.after_chatter = True
            reading.spoiled |= _casts_doubt(said)
    # A number on the next line cannot be the end of a sentence that has had its full stop.
    if not reading.intents and _FULL_STOP.search(line):
        reading.after_chatter = False


def _is_out_of_place(reading: _Reading, intent: Intent, sentence: str, following: str) -> bool:
    """A bare number may end another sentence, start a list or be the day in "21. April"."""
    if not isinstance(intent, Number):
        return False
    if reading.after_chatter and intent not in reading.intents:
        return True
    is_ordinal = intent.value <= _LAST_DAY and sentence == f"{intent.value}."
    return is_ordinal and not is_pleasantry(words(_without_names(following)))


def _casts_doubt(said: str) -> bool:
    return bool(re.search(r"\d|[?¿]", said) or _DOUBT.search(said) or _GAME_WORD.search(said))


def _add(reading: _Reading, intent: Intent) -> None:
    """A row on its own right after a card belongs to that card, and a "yes" to what follows it."""
    last = reading.intents[-1] if reading.intents else None
    card = Move(card=last.value) if isinstance(last, Number) else last
    if (
        isinstance(card, Move)
        and isinstance(intent, Move)
        and card == Move(card=card.card)
        and intent == Move(row=intent.row, cheapest=intent.cheapest)
        and not reading.after_chatter
    ):
        reading.intents[-1] = replace(intent, card=card.card)
    elif last is Command.YES and intent in (Command.JOIN, Command.RESIGN, Command.RESUME):
        reading.intents[-1] = intent
    else:
        reading.intents.append(intent)


def _explain(written: list[str], intents: list[Intent]) -> Unclear:
    said = "".join(map(words, written))
    tokens = _NOT_A_CARD.sub("", said).split()
    found = (int(token) for token in tokens if len(token) <= 3 and token.isdecimal())
    numbers = tuple(dict.fromkeys(number for number in found if 1 <= number <= _HIGHEST_CARD))
    return Unclear(_reason(said, numbers, intents), numbers[:10], _excerpt(written))


def _reason(said: str, numbers: tuple[int, ...], intents: list[Intent]) -> Reason:
    if not said:
        return Reason.NOTHING_NEW
    if len(numbers) > 1:
        return Reason.TWO_CARDS
    if "?" in said or "¿" in said:
        return Reason.QUESTION
    if _DOUBT.search(said) and (numbers or intents or _GAME_WORD.search(said)):
        return Reason.NEGATED
    if len(intents) > 1:
        return Reason.CONFLICTING
    if intents and isinstance(intents[0], Unclear):
        return intents[0].reason
    return Reason.NOT_UNDERSTOOD


def _excerpt(written: list[str]) -> str:
    text = " ".join(" ".join(written).split())
    return text if len(text) <= MAX_EXCERPT_CHARS else text[: MAX_EXCERPT_CHARS - 1] + "…"
