"""What a reply can ask for."""

from dataclasses import dataclass
from enum import StrEnum

from games.rules.moves import Move

__all__ = ["Command", "Intent", "Move", "Number", "Option", "Reason", "Request", "Unclear"]


@dataclass(frozen=True, slots=True)
class Number:
    """A number that does not say whether it is a card, a row or a listed option."""

    value: int


@dataclass(frozen=True, slots=True)
class Option:
    """One of the listed options, counted from 1."""

    number: int


class Command(StrEnum):
    JOIN = "join"
    DECLINE = "decline"
    STATUS = "status"
    RESUME = "resume"
    RESIGN = "resign"
    HELP = "help"
    UNSUBSCRIBE = "unsubscribe"
    SUBSCRIBE = "subscribe"
    YES = "yes"
    NO = "no"


class Reason(StrEnum):
    NOTHING_NEW = "nothing_new"  # only a quote, a greeting or a signature
    TWO_CARDS = "two_cards"  # "42 or 43?", "42 no wait 17"
    CONFLICTING = "conflicting"  # "42" on one line and "resign" on the next
    NEGATED = "negated"  # "not 42", "42, or maybe not"
    QUESTION = "question"  # "42?"
    INCOMPLETE = "incomplete"  # "shift 12" names no row
    NOT_UNDERSTOOD = "not_understood"


@dataclass(frozen=True, slots=True)
class Unclear:
    """Nothing may be played. The excerpt is the writer's own text: short, one line, unescaped."""

    reason: Reason
    numbers: tuple[int, ...] = ()
    excerpt: str = ""


Request = Move | Number | Option | Command
Intent = Request | Unclear
