"""A stand-in for each carrier, on loopback, and what the two have in common."""
