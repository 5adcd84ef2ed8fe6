"""The sentences that ask for something. A sentence matches as a whole or not at all."""

import re
import unicodedata

from games.mail.reading import vocabulary as v
from games.mail.reading.folding import fold
from games.mail.reading.intents import Intent, Move, Number, Option, Reason, Unclear

_MAX_WORDS = 30
# A date, a time, a decimal or a signed number stays one token, which no rule accepts.
_TOKEN = re.compile(r"\d+(?:[.:/-]\d+)+|(?<!\w)[-+]\d+|\d+|[^\W\d_]+|\S")
_EMOTICON = re.compile(r"(?<!\w)(?:[:;]-?[()dp3]|<3|xd)(?!\w)")
_NUMBER_SIGN = re.compile(r"\b[nN]\.?[º°]")
# Without an accent or a comma, "si juego el 42" is "if I play the 42".
_SPANISH_IF = re.compile(rf"\bsi (?=(?:yo|{v.PLAY}|{v.CHOOSE}|abandono|me rindo)\b)", re.IGNORECASE)
_DECORATION = set(',.!¡;:-_*"()[]#=→')
_REFUSING_EMOJI = set("👎❌❎🚫⛔🛑🙅🤔❓❔\ufffd°")

_POLITE = f"(?:(?:{v.GREETING}|{v.THANKS})(?: takesix)?|{v.FAREWELL}|{v.SMALL_TALK})"
_ARTICLE = f"(?:(?:{v.ARTICLE}) )?"
_N = rf"(?:(?:{v.NUMBER}) )?(?P<%s>[1-9][0-9]{{0,2}}|0[1-9]|0) "
_CARD = f"{_ARTICLE}(?P<noun>(?:{v.CARD}) (?:is |es )?{_ARTICLE})?{_N % 'card'}"
_ROW = f"{_ARTICLE}(?:(?:{v.ROW}) {_N % 'row'}|(?P<cheapest>{v.CHEAPEST}) )"
_LINK = f"(?:(?:and|y|with|con|to|into|in|on|at|a|al|en|por|{v.IF_NEEDED}) ){{0,2}}"
_VERB = f"(?:(?:{v.SUBJECT}) )?(?:(?P<play>{v.PLAY}) |(?P<choose>{v.CHOOSE}) )?"
_ROW_AFTER_CARD = f"{_LINK}(?:(?:{v.SUBJECT}) )?(?:(?:{v.CHOOSE}) )?{_ROW}(?:(?:{v.IF_NEEDED}) )?"
_SPECIAL = "|".join(f"(?P<{name}>{words})" for name, words in v.SPECIALS.items())


def _sentence(core: str) -> re.Pattern[str]:
    return re.compile(f"(?:(?:{_POLITE}|{v.YES}) ){{0,6}}{core}(?:{_POLITE} ){{0,6}}")


_CARD_MOVE = _sentence(f"{_VERB}{_CARD}(?:{_ROW_AFTER_CARD})?")
_ROW_MOVE = _sentence(f"{_VERB}{_ROW}(?:(?:{v.IF_NEEDED}) )?")
_OPTION = _sentence(f"{_VERB}{_ARTICLE}(?:{v.OPTION}) {_N % 'option'}")
_SPECIAL_MOVE = _sentence(
    f"{_VERB}{_ARTICLE}(?:special |especial )?(?:{_SPECIAL}) (?:{_LINK}{_CARD})?(?:{_LINK}{_ROW})?"
)
_COMMANDS = {
    command: _sentence(f"(?:(?:{v.SUBJECT}) )?(?:{phrases}) (?:(?:{v.THE_GAME}) )?")
    for command, phrases in v.COMMANDS.items()
}
_PLEASANTRY = re.compile(f"(?:{_POLITE} ){{0,8}}")
# "Take 7" is read as the special. Meant as a draft pick, it is then refused, not misplayed.
_TAKE_SEVEN = re.compile(r"\b(take|toma) 7 ")
_NEEDS = {"stop": ("row",), "replace": ("card",), "shift": ("card", "row")}


def words(text: str) -> str:
    """The text's folded tokens, each followed by one space, without decoration."""
    text = _SPANISH_IF.sub("if ", _NUMBER_SIGN.sub(" number ", text))
    text = fold(text).replace("'", "")
    text = re.sub(v.GAME_NAME, "takesix", _EMOTICON.sub(" ", text))
    for number, ordinal in enumerate(v.ORDINALS, start=1):
        text = re.sub(rf"\b(?:{ordinal}) ({v.ROW})\b", rf"\1 {number}", text)
    return "".join(f"{token} " for token in _TOKEN.findall(text) if not _is_decoration(token))


def _is_decoration(token: str) -> bool:
    if token in _DECORATION:
        return True
    is_emoji = len(token) == 1 and unicodedata.category(token) in ("So", "Sk")
    return is_emoji and token not in _REFUSING_EMOJI


def is_pleasantry(said: str) -> bool:
    return bool(_PLEASANTRY.fullmatch(said.replace("? ", "").replace("¿ ", "")))


def read_sentence(said: str) -> Intent | None:
    """What these `words` ask for, or None if they are not in the grammar."""
    if said.count(" ") > _MAX_WORDS:
        return None
    said = _TAKE_SEVEN.sub("take seven ", said)
    if found := _CARD_MOVE.fullmatch(said):
        is_card = any(found[name] for name in ("play", "noun", "row", "cheapest"))
        return _move(found) if is_card else Number(int(found["card"]))
    if found := _ROW_MOVE.fullmatch(said):
        return _move(found)
    if found := _OPTION.fullmatch(said):
        return Option(int(found["option"]))
    if found := _SPECIAL_MOVE.fullmatch(said):
        return _special(found)
    return next((command for command, rule in _COMMANDS.items() if rule.fullmatch(said)), None)


def _move(found: re.Match[str], special: str | None = None) -> Move:
    card, row = found.groupdict().get("card"), found["row"]
    return Move(
        special=special,
        card=int(card) if card else None,
        row=int(row) if row else None,
        cheapest=bool(found["cheapest"]),
    )


def _special(found: re.Match[str]) -> Move | Unclear | None:
    name = next(name for name in v.SPECIALS if found[name])
    move = _move(found, name)
    if name == "stop" and not (found["noun"] or move.row):
        move = Move(special=name, row=move.card)  # "stop 3" can only mean a row
    if any(getattr(move, field) is None for field in _NEEDS.get(name, ())):
        return Unclear(Reason.INCOMPLETE)
    takes = ("row",) if name == "insert" else _NEEDS.get(name, ())
    has_extra = any(getattr(move, field) for field in {"card", "row", "cheapest"} - set(takes))
    return None if has_extra else move
