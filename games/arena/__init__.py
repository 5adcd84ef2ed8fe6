"""`take6 arena`: bots against bots, on the real rules. No Django and no database."""

from games.arena.command import main

__all__ = ["main"]
