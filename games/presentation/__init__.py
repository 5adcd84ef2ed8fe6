"""What a viewer is shown of a game: the typed view, its forecasts, and the game in words."""
