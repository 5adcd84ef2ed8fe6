"""The mails that games send. What they show of a game comes from `games.presentation.views`."""
