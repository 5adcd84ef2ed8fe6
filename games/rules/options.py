"""The options that a game is created with, and the presets that bundle them."""

from dataclasses import dataclass, replace
from typing import Any

from games.rules.cards import FULL_DECK
from games.rules.errors import UnplayableRules, gettext_noop

# Stored with each game and export. There has only been one, so nothing chooses rules by it yet. A
# change that makes an old game replay differently needs a new number, and then that choice.
RULES_VERSION = 1

MIN_SEATS = 2
MAX_SEATS = 10
MAX_SEATS_WITH_SPECIALS = 8
STARTING_ROWS = 4
DEFAULT_PRESET = "toma6"

CHOICES = {
    "deck": ("full", "tight"),
    "between_rounds": ("keep_rows", "fresh_rows"),
    "deal": ("random", "draft"),
    "placement": ("right", "both_ends"),
}
RANGES = {"target": (1, 500), "rounds": (1, 20), "row_limit": (3, 7)}

# (option, value) -> what the other options must then be.
NEEDS: dict[tuple[str, object], dict[str, str]] = {
    ("deal", "draft"): {"deck": "tight", "between_rounds": "fresh_rows"},
    ("specials", True): {
        "deck": "full",
        "between_rounds": "fresh_rows",
        "deal": "random",
        "placement": "right",
    },
}


@dataclass(frozen=True, slots=True)
class Rules:
    preset: str = DEFAULT_PRESET
    deck: str = "full"
    between_rounds: str = "keep_rows"
    target: int = 66
    rounds: int | None = None
    row_limit: int = 5
    deal: str = "random"
    placement: str = "right"
    specials: bool = False

    @property
    def hand_size(self) -> int:
        return 12 if self.specials else 10

    @property
    def max_seats(self) -> int:
        return MAX_SEATS_WITH_SPECIALS if self.specials else MAX_SEATS

    def cards(self, players: int) -> range:
        if self.deck == "tight":
            return FULL_DECK[: self.hand_size * players + STARTING_ROWS]
        return FULL_DECK

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}


PRESETS = {
    rules.preset: rules
    for rules in (
        Rules("toma6"),
        Rules("advanced", deck="tight"),
        Rules("classic", between_rounds="fresh_rows"),
        Rules("logic", deck="tight", between_rounds="fresh_rows", deal="draft", rounds=2),
        Rules("professional", between_rounds="fresh_rows", placement="both_ends"),
        Rules("anniversary", between_rounds="fresh_rows", specials=True, rounds=2),
    )
}


def make_rules(seats: int, preset: str = DEFAULT_PRESET, **options: Any) -> Rules:
    """A preset with options laid over it, or UnplayableRules saying why it cannot be played."""
    _check_choice("preset", preset, tuple(PRESETS))
    for option in options:
        if option not in (*CHOICES, *RANGES, "specials"):
            raise UnplayableRules(option, gettext_noop("There is no such option."))
    rules = replace(PRESETS[preset], **options)
    if not isinstance(rules.specials, bool):
        raise UnplayableRules("specials", gettext_noop("specials must be true or false."))
    for option, choices in CHOICES.items():
        _check_choice(option, getattr(rules, option), choices)
    for option, (low, high) in RANGES.items():
        if option != "rounds" or rules.rounds is not None:
            _check_range(option, getattr(rules, option), low, high)
    _check_mix(rules)
    _check_seats(rules, seats)
    return rules


def _check_choice(option: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        message = gettext_noop("%(name)s must be one of: %(choices)s.")
        raise UnplayableRules(option, message, name=option, choices=", ".join(choices))


def _check_range(option: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        message = gettext_noop("%(name)s must be a whole number from %(low)s to %(high)s.")
        raise UnplayableRules(option, message, name=option, low=low, high=high)


def _check_mix(rules: Rules) -> None:
    for (option, value), needs in NEEDS.items():
        unmet = [other for other, needed in needs.items() if getattr(rules, other) != needed]
        if getattr(rules, option) == value and unmet:
            raise UnplayableRules(
                unmet[0],
                gettext_noop("To play with %(variant)s, set %(needed)s."),
                variant=option if value is True else value,
                needed=", ".join(f"{other}={needs[other]}" for other in unmet),
            )


def _check_seats(rules: Rules, seats: int) -> None:
    _check_range("seats", seats, MIN_SEATS, MAX_SEATS)
    if seats > rules.max_seats:
        message = gettext_noop("There are only enough specials for %(most)s seats.")
        raise UnplayableRules("seats", message, most=rules.max_seats)
