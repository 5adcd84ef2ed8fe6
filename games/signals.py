from django.dispatch import Signal

# Sent after the commit of every public change, with game_id, version and user_ids.
game_changed = Signal()
