"""All that a "new game" screen needs, in the reader's language."""

from dataclasses import replace
from typing import Annotated, Any, Literal, NotRequired, TypedDict, cast

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.actions.creation import DEFAULT_STEP_SECONDS, MAX_STEP_SECONDS
from games.bots import LEVELS
from games.presentation.shapes import Level, Preset, RulesDict, Special
from games.rules import options
from games.rules.cards import FULL_DECK, heads

PRESETS = {
    "toma6": (_("Standard"), _("The usual game. The rows stay on the table between rounds.")),
    "advanced": (_("Advanced"), _("Only ten cards per player and four more, so you can count.")),
    "classic": (_("Classic"), _("The printed rulebook: every round starts with new rows.")),
    "logic": (_("Logic"), _("No luck: hands are picked in turn from a face-up deck.")),
    "professional": (_("Professional"), _("Cards can be placed at either end of a row.")),
    "anniversary": (_("Anniversary"), _("Twelve cards and three secret specials each round.")),
}
OPTIONS = {
    "deck": _("A tight deck has only ten cards per player and four more."),
    "between_rounds": _("Whether the rows stay on the table for the next round."),
    "target": _("The game ends after the round in which someone reaches this many heads."),
    "rounds": _("If set, exactly this many rounds are played and the target is ignored."),
    "row_limit": _("The cards that a row holds. The next one takes it."),
    "deal": _("In a draft, hands are picked in turn from a face-up deck."),
    "placement": _("With both ends, a card may also go in front of a row."),
    "specials": _("Each player gets three secret special cards per round."),
}
# Each name is also a word that the reader of replies knows.
SPECIAL_NAMES = {
    "fifth_row": pgettext_lazy("special", "Fifth row"),
    "take_seven": pgettext_lazy("special", "Take seven"),
    "stop": pgettext_lazy("special", "Stop"),
    "replace": pgettext_lazy("special", "Replace"),
    "shift": pgettext_lazy("special", "Shift"),
    "insert": pgettext_lazy("special", "Insert"),
    "plus": pgettext_lazy("special", "Plus"),
}
SPECIAL_EFFECTS = {
    "fifth_row": _(
        "Your card starts a fifth row. The next row to be taken leaves the table, "
        "and whoever takes it also pays the heads of the card that they played."
    ),
    "take_seven": _("Your card joins a full row instead of taking it."),
    "stop": _("Blocks one row until any row is taken."),
    "replace": _("Takes your card back, and plays another from your hand in its stead."),
    "shift": _("Moves a card on the table to another row before yours is placed."),
    "insert": _("Your card goes between two cards of a row."),
    "plus": _("The costliest card of the row that you take is subtracted instead of added."),
}


class PresetDict(TypedDict):
    name: Preset
    title: str
    description: str
    max_seats: int
    rules: RulesDict


class RuleOptionDict(TypedDict):
    name: Annotated[str, tuple(OPTIONS)]
    description: str
    type: Literal["choice", "integer", "boolean"]
    choices: Annotated[list[str], "Of a `choice`."]
    min: Annotated[int | None, "Of an `integer`."]
    max: int | None
    nullable: bool


class SomeRulesDict(TypedDict):
    deck: NotRequired[Annotated[str, options.CHOICES["deck"]]]
    between_rounds: NotRequired[Annotated[str, options.CHOICES["between_rounds"]]]
    deal: NotRequired[Annotated[str, options.CHOICES["deal"]]]
    placement: NotRequired[Annotated[str, options.CHOICES["placement"]]]
    specials: NotRequired[bool]


class RequirementDict(TypedDict):
    """A game with the option in `when` must also have those in `needs`."""

    when: SomeRulesDict
    needs: SomeRulesDict
    max_seats: int


class SeatRangeDict(TypedDict):
    min: int
    max: int


class StepRangeDict(SeatRangeDict):
    default: int


class SpecialCardDict(TypedDict):
    name: Special
    description: str


class CardDict(TypedDict):
    card: int
    heads: int


class RulebookDict(TypedDict):
    default_preset: Preset
    presets: list[PresetDict]
    options: list[RuleOptionDict]
    requirements: list[RequirementDict]
    seats: SeatRangeDict
    step_seconds: StepRangeDict
    bots: list[Level]
    specials: list[SpecialCardDict]
    cards: list[CardDict]


def rulebook() -> RulebookDict:
    return {
        "default_preset": options.DEFAULT_PRESET,
        "presets": [_preset(rules) for rules in options.PRESETS.values()],
        "options": [_option(name) for name in OPTIONS],
        "requirements": [_requirement(*variant, needs) for variant, needs in options.NEEDS.items()],
        "seats": {"min": options.MIN_SEATS, "max": options.MAX_SEATS},
        "step_seconds": {
            "min": settings.TAKE6_MIN_STEP_SECONDS,
            "max": MAX_STEP_SECONDS,
            "default": DEFAULT_STEP_SECONDS,
        },
        "bots": list(LEVELS),
        "specials": [
            {"name": name, "description": str(text)} for name, text in SPECIAL_EFFECTS.items()
        ],
        "cards": [{"card": card, "heads": heads(card)} for card in FULL_DECK],
    }


def _preset(rules: options.Rules) -> PresetDict:
    title, description = PRESETS[rules.preset]
    return {
        "name": rules.preset,
        "title": str(title),
        "description": str(description),
        "max_seats": rules.max_seats,
        "rules": cast(RulesDict, rules.as_dict()),
    }


def _option(name: str) -> RuleOptionDict:
    low, high = options.RANGES.get(name, (None, None))
    choices = list(options.CHOICES.get(name, ()))
    return {
        "name": name,
        "description": str(OPTIONS[name]),
        "type": "choice" if choices else "integer" if name in options.RANGES else "boolean",
        "choices": choices,
        "min": low,
        "max": high,
        "nullable": name == "rounds",
    }


def _requirement(option: str, value: Any, needs: dict[str, str]) -> RequirementDict:
    most = replace(options.Rules(), **{option: value}).max_seats
    return cast(RequirementDict, {"when": {option: value}, "needs": needs, "max_seats": most})
