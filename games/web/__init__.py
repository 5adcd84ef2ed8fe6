"""The pages of a game. They show only a view of it, and change it only by actions."""
