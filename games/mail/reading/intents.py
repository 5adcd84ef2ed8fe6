"""What a reply can ask for, and what it could be answering."""

from dataclasses import dataclass
from datetime import date, time
from enum import StrEnum

from games.rules.moves import Move

__all__ = [
    "Away",
    "Command",
    "Context",
    "Digest",
    "Intent",
    "Move",
    "Option",
    "Plan",
    "Proposal",
    "Reason",
    "Request",
    "Unclear",
    "as_if_sure",
]


@dataclass(frozen=True, slots=True)
class Context:
    """What the player could be answering."""

    phase: str = ""  # "" if nothing is asked
    cards: tuple[int, ...] = ()  # the hand or the draft pool; without one, any card may be meant
    rows: tuple[int, ...] = ()  # on the table, or those that may be chosen
    options: int = 0  # how many the mail lists
    face_up: tuple[int, ...] = ()  # in the rows, or revealed
    standing: int | None = None  # the card that was proposed or played in this step
    played_before: int | None = None  # the player's card of the turn before
    is_asked: bool = False  # the mail put a question that takes a yes or a no
    today: date | None = None  # on the player's clock
    language: str = "en"  # the account's, which only breaks ties


@dataclass(frozen=True, slots=True)
class Option:
    """One of the listed options, counted from 1."""

    number: int


@dataclass(frozen=True, slots=True)
class Plan:
    """Cards in the order of play. The row is the first card's, should it fit nowhere."""

    cards: tuple[int, ...]
    row: int | None = None
    cheapest: bool = False


# What a player can ask to have played.
Request = Move | Option | Plan


@dataclass(frozen=True, slots=True)
class Proposal:
    """Probably meant. Nothing is played until the player confirms it."""

    request: Request


@dataclass(frozen=True, slots=True)
class Away:
    until: date
    start: date | None = None


@dataclass(frozen=True, slots=True)
class Digest:
    at: time


class Command(StrEnum):
    JOIN = "join"
    DECLINE = "decline"
    STATUS = "status"
    RESUME = "resume"
    RESIGN = "resign"
    HELP = "help"
    UNSUBSCRIBE = "unsubscribe"
    SUBSCRIBE = "subscribe"
    REMATCH = "rematch"
    CLEAR_PLAN = "clear_plan"
    ALWAYS_CHEAPEST = "always_cheapest"
    ASK_ROWS = "ask_rows"
    RECEIPTS_OFF = "receipts_off"
    RECEIPTS_ON = "receipts_on"
    DIGEST_OFF = "digest_off"
    YES = "yes"
    OK = "ok"  # a mere acknowledgement, too weak to confirm what cannot be undone
    NO = "no"


class Reason(StrEnum):
    NOTHING_NEW = "nothing_new"  # only a quote, a greeting or a signature
    TWO_CARDS = "two_cards"  # "42 or 43?", "42, 17"
    CONFLICTING = "conflicting"  # "42" and "resign", or two rows
    NEGATED = "negated"  # "not 42", "42, or maybe not"
    QUESTION = "question"  # "How many heads has the 42?"
    UNDECIDED = "undecided"  # "If I play 42...", "I'll send mine later"
    INCOMPLETE = "incomplete"  # "shift 12" names no row
    NO_DATE = "no_date"  # "vacation", "away until 3/4"
    NO_TIME = "no_time"  # "digest", "digest at 6"
    NOT_UNDERSTOOD = "not_understood"


@dataclass(frozen=True, slots=True)
class Unclear:
    """Nothing may be played. The excerpt is the writer's own text: short, one line, unescaped."""

    reason: Reason
    numbers: tuple[int, ...] = ()
    excerpt: str = ""


Intent = Move | Option | Plan | Away | Digest | Command | Proposal | Unclear


def as_if_sure(intent: Intent | None) -> Intent | None:
    """A proposal's request, and any other intent as it is."""
    return intent.request if isinstance(intent, Proposal) else intent
