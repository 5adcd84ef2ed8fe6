"""`GET /stream`: what has changed in an account's games, as server-sent events.

Processes pass each other only hints, which name a game and its version. A view is made in the
process that holds the stream. Whenever a hint may have been lost the stream ends, since a client
that reconnects fetches its games anyway.
"""
