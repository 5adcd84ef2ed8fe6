from django.dispatch import Signal

# Sent after the commit of every public change, with game_id, version and user_ids. One that no
# event tells of may also have is_minor.
game_changed = Signal()
# Sent with the saved `table` inside the transaction that finishes or cancels its game, so exactly
# once. If a receiver raises, the game has not ended.
game_ended = Signal()
