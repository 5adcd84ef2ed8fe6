"""Every way to set up a game, for tests that hold for all of them."""

from contextlib import suppress
from itertools import product

from games.rules.errors import UnplayableRules
from games.rules.options import CHOICES, MIN_SEATS, PRESETS, make_rules


def _legal_mixes():
    choices = CHOICES | {"specials": (False, True)}
    for values in product(*choices.values()):
        with suppress(UnplayableRules):
            yield make_rules(MIN_SEATS, rounds=2, **dict(zip(choices, values, strict=True)))


def _label(rules):
    specials = "-specials" if rules.specials else ""
    return "-".join(getattr(rules, option) for option in CHOICES) + specials


MIXES = {_label(rules): rules for rules in _legal_mixes()}
SETUPS = PRESETS | MIXES


def player_counts(rules):
    return range(MIN_SEATS, rules.max_seats + 1)
