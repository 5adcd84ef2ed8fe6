from django.dispatch import Signal

# Sent after the commit of every public change, with `game_id`, `version` and `user_ids`.
# `is_minor` is true for a change without an event, such as a player having moved.
game_changed = Signal()

# Sent inside the transaction that deals a game's first cards. Its `table` is only to look at.
game_started = Signal()

# Sent inside the transaction that opens a step, with the `table`, which is only to look at.
step_opened = Signal()

# Sent inside the transaction that finishes or cancels a game, so exactly once. Its `table` is read
# back after the save, and is only to look at. If a receiver raises, the game has not ended.
game_ended = Signal()

# Sent inside the transaction in which a merged account's place in a game goes to its heir, with the
# `table`, the heir's `seat`, and as `former` the one that the heir had there before, if any.
seat_inherited = Signal()
