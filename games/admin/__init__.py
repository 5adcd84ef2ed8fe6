"""Games and inbound mail in the admin. docs/admin.md says who may see and do what."""
