"""`GET /stream`: hints that a game has changed, as server-sent events.

A hint says only what to fetch. Whenever one may have been lost the stream ends, since a client
that reconnects fetches its games anyway.
"""
