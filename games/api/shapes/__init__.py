"""The answers of the game routes, as the schema describes them. Tests hold the two together."""
