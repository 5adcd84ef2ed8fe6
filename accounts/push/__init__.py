"""Devices that receive pushes. The outbox sends to them."""
