"""Every word that a player or visitor reads: texts, pages and the built-in cases."""

from pathlib import Path

ROOT = Path(__file__).parent
