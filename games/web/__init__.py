"""The pages of a game. They show only what `games.views` gives, and change it by actions."""
