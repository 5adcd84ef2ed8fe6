"""Puts the apps together: settings, URLs, the server, Celery and the sweep."""
