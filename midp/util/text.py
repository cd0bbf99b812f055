"""Showing text from games and files, which may hold control codes and direction marks."""

import re
import unicodedata

_JOINERS = "\u200c\u200d"  # part of the spelling of Persian, Indic scripts and emoji
_CONTROL = re.compile(
    r"[\x00-\x1f\x7f-\x9f"  # C0, DEL and C1
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # those that change the direction of text
    r"\u2028\u2029\ufeff\ufffe\uffff"  # line separators and byte-order marks
    r"\ud800-\udfff]"  # surrogates, which UTF-8 cannot hold
)


def is_safe_to_show(char: str) -> bool:
    """Like `str.isprintable`, but true also of every script's spaces and of the joiners."""
    return char.isprintable() or char in _JOINERS or unicodedata.category(char) == "Zs"


def escaped(text: object) -> str:
    """Spell out newlines, terminal control codes and invisible characters, as Python would."""
    return "".join(char if is_safe_to_show(char) else ascii(char)[1:-1] for char in str(text))


def visible(text: str) -> str:
    r"""The text with each control character written as in Python, such as \n or \x1b.

    Joiners and wide spaces stay, since some scripts need them.
    """
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
