"""What a racer may type: a name and a password."""

from game.names import MOST_NAME_LETTERS, clean_text, unique

__all__ = ["DEFAULT_NAME", "MOST_NAME_LETTERS", "MOST_PASSWORD_LETTERS", "clean_text", "unique"]

MOST_PASSWORD_LETTERS = 64
DEFAULT_NAME = "Player"
