"""Showing text from games and files, which may hold control codes and direction marks."""

import unicodedata

_JOINERS = "\u200c\u200d"  # part of the spelling of Persian, Indic scripts and emoji


def is_safe_to_show(char: str) -> bool:
    """Like `str.isprintable`, but true also of every script's spaces and of the joiners."""
    return char.isprintable() or char in _JOINERS or unicodedata.category(char) == "Zs"


def escaped(text: object) -> str:
    """Spell out newlines, terminal control codes and invisible characters, as Python would."""
    return "".join(char if is_safe_to_show(char) else ascii(char)[1:-1] for char in str(text))
