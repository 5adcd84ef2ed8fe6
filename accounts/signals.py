from django.dispatch import Signal

# Sent with `user_id` after the commit of a change that the account's games must follow.
account_changed = Signal()

# Sent with `user` inside the transaction that deletes it, while it still has its address.
account_erasing = Signal()
