"""How long another server asks us to wait."""

from datetime import timedelta

LONGEST = timedelta(hours=1)


def asked_wait(header: str) -> timedelta:
    """From a Retry-After in seconds, with or without a fraction. Otherwise no time."""
    seconds = header.strip().partition(".")[0][:9]
    return min(timedelta(seconds=int(seconds) if seconds.isdecimal() else 0), LONGEST)
