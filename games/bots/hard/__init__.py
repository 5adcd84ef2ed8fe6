"""The searching bot. Start with `search`."""
