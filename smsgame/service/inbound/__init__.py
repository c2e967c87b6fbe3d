"""A text from a phone: admit it, read it, and act on it."""
