"""The pages of an account. Each parses a form, calls an action and shows the result."""
