"""The only code that changes an account. Values come clean, from `accounts.inputs`."""
