"""Django's PostgreSQL backend, with fewer round trips. Each one costs more than its query."""
