"""Messages to text: what goes into each one, its words, and fitting it into few segments. Pure."""
