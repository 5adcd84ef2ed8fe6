"""What every language has to supply.

Phrases are separated by commas. In a phrase, "a/b" is either word, and "a?" may be left out. The
longest phrase wins, so "no regrets" hides its "no". A phrase may stand under several tags.

Words are in lower case, without accents or apostrophes. One that is written with them matches only
that spelling, which tells "sí" from "si" and "we're" from "were".
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, auto

from games.mail.reading.intents import Command


class Tag(Flag):
    """What a word tells about the numbers near it."""

    # Choosing
    PLAY = auto()  # a verb that is about cards wherever it stands
    CHOOSE = auto()  # an everyday verb, which chooses only if little else is said
    BOARD = auto()  # one of those, which also takes a bus
    ANSWER = auto()  # one that also answers any other question
    FITS = auto()  # says where a card lands
    IT = auto()  # refers back to a card
    SELF = auto()  # the writer as the subject
    PLEASE = auto()
    REQUEST = auto()  # opens a question that is really an order
    CORRECT = auto()  # what follows replaces what came before
    CHANGE = auto()  # one card for another
    PLAN = auto()
    THEN = auto()
    # Not choosing
    NEGATION = auto()
    KEEP = auto()  # the card stays in the hand
    RETRACT = auto()
    HEDGE = auto()
    POSTPONE = auto()
    LATER = auto()
    NEXT_TURN = auto()
    SEND = auto()  # with LATER, it postpones
    IF = auto()
    PROVISO = auto()  # after a choice, it may open a condition
    SUPPOSE = auto()  # before one, it makes it a wish, a habit or an example
    RETHINK = auto()  # after one, it may take it back
    ELSEWHERE = auto()  # another game or another reader
    WOULD = auto()
    QUESTION = auto()  # opens one, even without its mark
    PAST = auto()  # of play
    WAS = auto()  # any other past
    OTHERS = auto()  # somebody else acts or advises
    BE = auto()
    OCCASION = auto()  # a number nearby may be an age or a result
    STATE = auto()  # says how someone is, as in "88 and still driving"
    REACHED = auto()  # cheers an age, as in "21 at last!"
    TRAVEL = auto()  # a number nearby may be a bus
    # Things
    CARD = auto()
    ROW = auto()
    LAST = auto()
    CHEAPEST = auto()
    OPTION = auto()
    GAME = auto()  # "game B"
    TITLE = auto()  # the game's name, which holds a number
    JARGON = auto()  # shows that a sentence is about the game
    UNIT = auto()  # follows a number that is no card
    LABEL = auto()  # precedes one
    ABBREVIATION = auto()  # its full stop ends no sentence
    PRONOUN = auto()  # a number word that is seldom a number
    # Small talk
    GREETING = auto()
    THANKS = auto()
    FAREWELL = auto()
    APOLOGY = auto()
    ASIDE = auto()  # opens a remark that changes nothing
    PERSON = auto()
    FILLER = auto()
    POSTSCRIPT = auto()
    # Grammar
    MARK = auto()  # punctuation, also when it is dictated
    ARTICLE = auto()
    LINK = auto()
    AND = auto()
    OR = auto()
    BUT = auto()
    SO = auto()
    WORD = auto()  # a common word that is no noun; it also shows which language this is
    # Settings
    AWAY = auto()
    FROM = auto()
    UNTIL = auto()
    DIGEST = auto()
    MORNING = auto()
    EVENING = auto()
    # These come from the other fields of a vocabulary, or from the text itself.
    NUMBER = auto()
    ORDINAL = auto()
    MONTH = auto()
    WEEKDAY = auto()
    DAY = auto()
    SPAN = auto()
    HOUR = auto()
    SPECIAL = auto()
    COMMAND = auto()
    PICK = auto()  # a number that stands for a card
    FIGURE = auto()  # digits that are no card: a date, a price, a telephone number
    NAME = auto()
    GUESSED = auto()  # a number that could be read in another way


@dataclass(frozen=True)
class Vocabulary:
    words: Mapping[Tag, str]
    commands: Mapping[Command, str]
    specials: Mapping[str, str]
    numbers: Mapping[int, str]
    misheard: Mapping[str, int]  # what dictation makes of the last word of a number
    ordinals: Sequence[str]  # from the first
    ordinal_endings: str  # after digits
    months: Sequence[str]
    weekdays: Sequence[str]  # from Monday
    days: Sequence[str]  # from today
    spans: Mapping[int, str]  # by their length in days
    hours: Mapping[int, str]
    day_first: bool  # whether 3/4 is surely in April
