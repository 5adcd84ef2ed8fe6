"""Real services for tests, each a process of its own on a free loopback port."""
