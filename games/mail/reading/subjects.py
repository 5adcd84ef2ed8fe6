"""Finds what a player wrote in the subject."""

import re

from games.mail.reading.boilerplate import SUBJECT_PREFIX
from games.mail.reading.folding import fold

_SEPARATORS = " -–—:,;|"


def added_to_subject(subject: str, ours: str) -> str:
    """The subject without "Re:", tags and our own subject, which may hold any number."""
    subject, ours = " ".join(subject.split()), " ".join(ours.split())
    parts = re.split(rf"{re.escape(ours)}(?!\w)", subject, flags=re.I) if ours else [subject]
    written = (SUBJECT_PREFIX.sub("", part).strip(_SEPARATORS) for part in parts)
    added = " ".join(filter(None, written))
    if len(parts) > 1:
        return added
    # Ours may have been cut short or re-encoded, or the game renamed. Then nothing tells the
    # player's words from the game's name.
    title = re.split("[:#]", fold(ours))[0].strip()
    return "" if title and title in fold(added) else added
