"""Random names that survive being read aloud, retyped or case-folded."""

import secrets

# Lower case only, and without the look-alikes 0, 1, i, l and o.
ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def random_id(length: int = 12) -> str:
    """Each character carries just under five bits."""
    number, base = secrets.randbelow(len(ALPHABET) ** length), len(ALPHABET)
    return "".join([ALPHABET[number // base**place % base] for place in range(length)])
