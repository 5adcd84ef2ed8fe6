"""How long a game will take, from waits that `benchmarks.waits` measured. See docs/pages.md."""

import math
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.presentation.shapes import View
from games.presentation.words import duration
from games.rules.options import Rules

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
# A time is told in a unit only once rounding to it loses little.
UNIT_FROM = {MONTH: 3 * MONTH, WEEK: 3 * WEEK, DAY: 3 * DAY, HOUR: 2 * HOUR}


class Figures(NamedTuple):
    # Eight games in ten take between these numbers of rounds until someone has 66 heads.
    few_rounds: float
    many_rounds: float
    # For each round, at a table of people.
    row_waits: float
    special_waits: float


MEASURED_TARGET = 66
# By preset and seats. The row limit makes too little difference to count.
MEASURED = {
    "toma6": {
        2: Figures(3.5, 4.8, 4.4, 0.0),
        4: Figures(2.4, 3.8, 5.6, 0.0),
        6: Figures(2.1, 3.4, 6.2, 0.0),
        8: Figures(2.1, 3.1, 6.9, 0.0),
        10: Figures(2.1, 3.3, 6.9, 0.0),
    },
    "advanced": {
        2: Figures(5.7, 8.8, 4.3, 0.0),
        4: Figures(3.0, 4.8, 5.7, 0.0),
        6: Figures(2.4, 4.0, 6.0, 0.0),
        8: Figures(2.0, 3.5, 6.5, 0.0),
        10: Figures(2.1, 3.3, 6.9, 0.0),
    },
    "classic": {
        2: Figures(5.8, 9.0, 3.6, 0.0),
        4: Figures(3.0, 5.0, 4.9, 0.0),
        6: Figures(2.4, 3.8, 5.0, 0.0),
        8: Figures(2.2, 3.6, 5.6, 0.0),
        10: Figures(2.0, 3.3, 6.0, 0.0),
    },
    "logic": {
        2: Figures(6.0, 9.0, 3.3, 0.0),
        4: Figures(3.0, 5.0, 4.1, 0.0),
        6: Figures(2.4, 4.0, 4.3, 0.0),
        8: Figures(2.0, 3.5, 4.7, 0.0),
        10: Figures(2.1, 3.4, 5.1, 0.0),
    },
    "professional": {
        2: Figures(4.8, 7.6, 0.5, 0.0),
        4: Figures(2.8, 4.7, 0.9, 0.0),
        6: Figures(2.4, 3.7, 1.2, 0.0),
        8: Figures(2.2, 3.5, 1.7, 0.0),
        10: Figures(2.0, 3.3, 2.0, 0.0),
    },
    "anniversary": {
        2: Figures(7.0, 11.4, 3.8, 6.5),
        4: Figures(2.9, 5.0, 6.1, 14.3),
        6: Figures(2.3, 4.0, 7.4, 21.7),
        8: Figures(1.9, 3.6, 8.9, 29.0),
    },
}


def rows_text(view: View) -> str:
    if view["ask_rows"]:
        return _("When a card fits in no row, the game waits for its player to choose one.")
    return _("A card that fits in no row takes the row named with it, or else the cheapest.")


def length_text(view: View) -> str:
    """A phrase in lower case, without a full stop. Free seats count as people."""
    people = view["seats"] - sum(player["bot"] is not None for player in view["players"])
    expected = waits(Rules(**view["rules"]), view["seats"], people, view["ask_rows"])
    return in_words(expected, people, view["step_seconds"])


def waits(rules: Rules, seats: int, people: int, ask_rows: bool) -> tuple[int, int]:
    """The range in which most such games' waits lie. A step that asks only a bot is no wait."""
    figures = _figures(rules, seats)
    scale = rules.target / MEASURED_TARGET
    few = rules.rounds or math.ceil(figures.few_rounds * scale)
    many = rules.rounds or math.ceil(figures.many_rounds * scale)
    # A round's last card is played without asking.
    certain = rules.hand_size - 1
    if rules.deal == "draft":
        certain += rules.hand_size * people
    row_waits = figures.row_waits if ask_rows else 0
    by_chance = (row_waits + figures.special_waits) * people / seats
    # A count of chance events strays from its mean by about its square root.
    least = few * certain + max(few * by_chance - math.sqrt(few * by_chance), 0)
    most = many * certain + many * by_chance + math.sqrt(many * by_chance)
    return round(least), round(most)


def in_words(expected: tuple[int, int], people: int, step_seconds: int) -> str:
    least, most = expected
    if people <= 1:
        said = _("about %(count)s moves, as fast as you like: bots move at once")
        return said % {"count": _range(least, most)}
    if step_seconds >= DAY:
        said = _("about %(time)s, if the game moves on once a day")
        return said % {"time": _time_range(least * DAY, most * DAY)}
    return _("about %(time)s, if every move takes the full %(clock)s") % {
        "time": _time_range(least * step_seconds, most * step_seconds),
        "clock": duration(step_seconds),
    }


def _figures(rules: Rules, seats: int) -> Figures:
    """A number of seats that was not measured lies halfway between two that were."""
    by_seats = MEASURED[_nearest_preset(rules)]
    if seats in by_seats:
        return by_seats[seats]
    pairs = zip(by_seats[seats - 1], by_seats[seats + 1], strict=True)
    return Figures(*((fewer + more) / 2 for fewer, more in pairs))


def _nearest_preset(rules: Rules) -> str:
    """House rules can make one preset into another, so the name is no guide."""
    if rules.specials:
        return "anniversary"
    if rules.placement == "both_ends":
        return "professional"
    if rules.deal == "draft":
        return "logic"
    if rules.deck == "tight":
        return "advanced"
    return "classic" if rules.between_rounds == "fresh_rows" else "toma6"


def _time_range(least: int, most: int) -> str:
    unit = next((unit for unit, start in UNIT_FROM.items() if least >= start), MINUTE)
    low = max(round(least / unit), 1)
    high = max(round(most / unit), 1)
    said = {
        MONTH: _("%(range)s months"),
        WEEK: _("%(range)s weeks"),
        DAY: _("%(range)s days"),
        HOUR: _("%(range)s hours"),
        MINUTE: ngettext("%(range)s minute", "%(range)s minutes", high),
    }
    return said[unit] % {"range": _range(low, high)}


def _range(low: int, high: int) -> str:
    return str(low) if low == high else _("%(low)s to %(high)s") % {"low": low, "high": high}
