"""Take 6 as pure functions on immutable values: no Django, no clock, no I/O.

Start with `engine` for the game itself, and `steps` for how it is played by mail.
"""
