"""Texts on their way out, and what follows when they do not arrive."""
