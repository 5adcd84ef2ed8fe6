"""Accounts and staff roles in the admin."""
