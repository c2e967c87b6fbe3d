"""How well texts are understood. docs/reading.md has the method."""
