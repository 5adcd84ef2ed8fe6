"""The push channel, through Firebase Cloud Messaging."""
