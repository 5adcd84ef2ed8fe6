"""What `games.rulebook` builds."""

from rest_framework import serializers as s

from core.api.shapes import Shape, known, number
from games import rulebook
from games.api.shapes.view import Rules
from games.bots import LEVELS
from games.rules.options import CHOICES, PRESETS


class Preset(Shape):
    name = known(PRESETS)
    title = s.CharField()
    description = s.CharField()
    max_seats = number()
    rules = Rules()


class RuleOption(Shape):
    name = known(rulebook.OPTIONS)
    description = s.CharField()
    type = known(["choice", "integer", "boolean"])
    choices = s.ListField(child=s.CharField(), help_text="Of a `choice`.")
    min = number("Of an `integer`.", allow_null=True)
    max = number(allow_null=True)
    nullable = s.BooleanField()


class SomeRules(Shape):
    deck = known(CHOICES["deck"], required=False)
    between_rounds = known(CHOICES["between_rounds"], required=False)
    deal = known(CHOICES["deal"], required=False)
    placement = known(CHOICES["placement"], required=False)
    specials = s.BooleanField(required=False)


class Requirement(Shape):
    """A game with the option in `when` must also have those in `needs`."""

    when = SomeRules()
    needs = SomeRules()
    max_seats = number()


class SeatRange(Shape):
    min = number()
    max = number()


class StepRange(SeatRange):
    default = number()


class SpecialCard(Shape):
    name = known(rulebook.SPECIALS)
    description = s.CharField()


class Card(Shape):
    card = number()
    heads = number()


class Rulebook(Shape):
    default_preset = known(PRESETS)
    presets = Preset(many=True)
    options = RuleOption(many=True)
    requirements = Requirement(many=True)
    seats = SeatRange()
    step_seconds = StepRange()
    bots = s.ListField(child=known(LEVELS))
    specials = SpecialCard(many=True)
    cards = Card(many=True)
