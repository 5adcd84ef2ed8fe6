"""Reads a player's mail. Pure functions: no Django, no database, no network.

    mail = parse(raw)               # raises TooLarge past MAX_BYTES, and nothing else
    if mail.automatic is None:      # automatic mail never moves and is never answered
        intents = understand_all(mail.text, Context(phase="choose_card", cards=hand))

A reply is weighed, not parsed. `lines` drops what machines added, `tokens` tags each word from the
`vocabulary`, and `clauses` groups them. `mentions` rules out the numbers that are no cards,
`evidence` judges the others, and `choosing` adds them up to a move, a `Proposal` or `Unclear`.
Whether a move is legal is not checked.

Outgoing mail starts its text part with `REPLY_MARKERS[language]` on a line of its own, and wraps
its HTML in an element with `WRAPPER_NAME` as both id and class. Either one gives a quote away
when a mail program has not marked it.
"""

from games.mail.reading.automatic import Automatic, AutomaticKind
from games.mail.reading.bounces import HardBounce
from games.mail.reading.incoming import MAX_BYTES, Incoming, TooLarge, parse, parse_within_limit
from games.mail.reading.intents import (
    Away,
    Command,
    Context,
    Digest,
    Intent,
    Move,
    Option,
    Plan,
    Proposal,
    Reason,
    Request,
    Unclear,
    as_if_sure,
)
from games.mail.reading.letters import by_letter, with_the_rest
from games.mail.reading.markers import REPLY_MARKERS, WRAPPER_NAME
from games.mail.reading.quotes import new_text
from games.mail.reading.subjects import added_to_subject
from games.mail.reading.understanding import shortened, understand, understand_all

__all__ = [
    "MAX_BYTES",
    "REPLY_MARKERS",
    "WRAPPER_NAME",
    "Automatic",
    "AutomaticKind",
    "Away",
    "Command",
    "Context",
    "Digest",
    "HardBounce",
    "Incoming",
    "Intent",
    "Move",
    "Option",
    "Plan",
    "Proposal",
    "Reason",
    "Request",
    "TooLarge",
    "Unclear",
    "added_to_subject",
    "as_if_sure",
    "by_letter",
    "new_text",
    "parse",
    "parse_within_limit",
    "shortened",
    "understand",
    "understand_all",
    "with_the_rest",
]
