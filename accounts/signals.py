from django.dispatch import Signal

# Sent with `user_id` after the commit of a change that the account's games must follow.
account_changed = Signal()
