"""Making a game's text safe to show: its names, values, source lines and tracebacks."""

import re

_CONTROL = re.compile(
    r"[\x00-\x1f\x7f-\x9f"  # C0, DEL and C1
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # those that change the direction of text
    r"\u2028\u2029\ufeff\ufffe\uffff"  # line separators and byte-order marks
    r"\ud800-\udfff]"  # surrogates, which UTF-8 cannot hold
)


def visible(text: str) -> str:
    r"""The text with each control character written as in Python, such as \n or \x1b.

    Joiners and wide spaces stay, since some scripts need them.
    """
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
