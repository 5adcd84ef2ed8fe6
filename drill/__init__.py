"""The fault drill: games go on over HTTP while the services under them fail. See docs/faults.md."""
