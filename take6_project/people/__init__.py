"""What spans accounts and games: games following an account, my data, and my record."""
