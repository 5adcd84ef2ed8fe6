"""The REST API for games: each route parses, calls an action, and shows a view."""
