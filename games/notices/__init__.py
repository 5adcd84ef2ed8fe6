"""What a player is told and when, whatever the channel."""
