"""Reads a player's mail. Pure functions: no Django, no database, no knowledge of the game's state.

    mail = parse(raw)               # raises TooLarge past MAX_BYTES, and nothing else
    if mail.automatic is None:      # automatic mail never moves and is never answered
        intent = understand(mail.text)

An `Intent` is one of:

- `Move`, the rules' own class: a card (perhaps with a row or `cheapest`), a row, `cheapest`, or a
  special with as much of its card and row as was written. Whether it is legal is not checked.
- `Option`: "option 3", counted from 1.
- `Number`: a bare number. The phase decides whether it is a card, a row or a listed option.
- `Command`: join, status and so on. What `YES` and `NO` answer depends on the mail replied to.
- `Unclear`: nothing may be played, for a `Reason`.

Outgoing mail starts its text part with `REPLY_MARKERS[language]` on a line of its own, and wraps
its HTML in an element with `WRAPPER_NAME` as both id and class. Either one gives a quote away
when a mail program has not marked it.
"""

from games.mail.reading.automatic import Automatic, AutomaticKind
from games.mail.reading.bounces import HardBounce
from games.mail.reading.incoming import MAX_BYTES, Incoming, TooLarge, parse, parse_within_limit
from games.mail.reading.intents import Command, Intent, Move, Number, Option, Reason, Unclear
from games.mail.reading.markers import REPLY_MARKERS, WRAPPER_NAME
from games.mail.reading.understanding import understand

__all__ = [
    "MAX_BYTES",
    "REPLY_MARKERS",
    "WRAPPER_NAME",
    "Automatic",
    "AutomaticKind",
    "Command",
    "HardBounce",
    "Incoming",
    "Intent",
    "Move",
    "Number",
    "Option",
    "Reason",
    "TooLarge",
    "Unclear",
    "parse",
    "parse_within_limit",
    "understand",
]
