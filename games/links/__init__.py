"""The signed tokens behind reply addresses and one-tap links."""
