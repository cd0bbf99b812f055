"""What a search can ask of a value: "12", "rose", "fell by 1", "over 100" and so on."""

import enum
import math
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple

from midp.errors import InputError, quoted
from midp.replay.pokes import read_value

Test = Callable[[Any, Any], bool]  # takes the value before, and the value now
_HELP = (
    'a number, "text" in quotes, true, false, changed, unchanged, rose, fell, rose by N, '
    "fell by N, over N, under N or anything"
)

_SYNONYMS = {
    "anything": "any unknown",
    "changed": "different differs",
    "unchanged": "same",
    "rose": "larger greater higher bigger more increased up",
    "fell": "smaller less lower fewer decreased down",
    "over": "above >",
    "under": "below <",
    "equals": "equal is = ==",
}
_MEANING = {word: name for name, words in _SYNONYMS.items() for word in (name, *words.split())}
_FORM = re.compile(r"(?:the\s+)?([a-z]+|[<>]|==?)?\s*(?:(by|than|to)\s+)?(.*)", re.I | re.S)
_IN_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+")  # as a game may show a score


class Condition(NamedTuple):
    """A test of one value. A relative one compares it with what it was before."""

    test: Test
    is_relative: bool = False


def read_condition(text: str) -> Condition:
    """Raises InputError if the text is no condition."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    form = _FORM.fullmatch(text)
    assert form is not None  # Every part is optional.
    word, link, rest = _MEANING.get((form[1] or "").lower(), ""), (form[2] or "").lower(), form[3]
    if link == "than":
        word = {"rose": "over", "fell": "under"}.get(word, "")
    if word in _WITHOUT_NUMBER and not rest:
        return _WITHOUT_NUMBER[word]
    operand = rest if word else text
    if _IN_THOUSANDS.fullmatch(operand):
        operand = operand.replace(",", "")
    wanted: Any = read_value(operand)
    is_bare_word = isinstance(wanted, str) and wanted == operand and not (word and operand)
    if word in ("", "equals") and not is_bare_word:
        equals = _equality(wanted, operand)
        return Condition(lambda _, now: equals(now))
    if word in ("over", "under") and _is_number(wanted):
        compare = operator.gt if word == "over" else operator.lt
        return Condition(lambda _, now: _is_number(now) and compare(_number(now), wanted))
    if word in ("rose", "fell") and link == "by" and _is_number(wanted):
        equals, sign = _equality(wanted, operand), 1 if word == "rose" else -1
        return _comparing(lambda before, now: equals(sign * (now - before)))
    raise InputError(f"{quoted(text)} is not a condition: write {_HELP}")


def _is_number(value: Any) -> bool:
    return hasattr(value, "__float__") and not isinstance(value, bool)


def _number(value: Any) -> int | float:
    """A long stays exact."""
    return value if isinstance(value, int) else float(value)


def _comparing(compare: Test) -> Condition:
    def test(before: Any, now: Any) -> bool:
        return _is_number(before) and _is_number(now) and compare(_number(before), _number(now))

    return Condition(test, is_relative=True)


def _is_same(before: Any, now: Any) -> bool:
    if _is_number(before) and _is_number(now):
        before, now = _number(before), _number(now)
    return bool(before == now or (before != before and now != now))  # NaN stays NaN.


def _equality(wanted: Any, written: str) -> Callable[[Any], bool]:
    """1.25 matches what rounds to it. 12 also matches the text "0012", as a game may show that."""
    if not _is_number(wanted):
        return lambda now: (
            (now._name_ if isinstance(now, enum.Enum) else now) == wanted
            and (isinstance(now, bool) == isinstance(wanted, bool))
        )
    margin: float = 0
    if isinstance(wanted, float) and math.isfinite(wanted):
        margin = 10.0 ** min(int(Decimal(written).as_tuple().exponent), 0) / 2

    def equals(now: Any) -> bool:
        if isinstance(now, str):
            return now.strip().isdecimal() and len(now) < 40 and int(now) == wanted
        if not _is_number(now):
            return False
        return _is_same(now, wanted) or abs(_number(now) - wanted) <= margin

    return equals


_WITHOUT_NUMBER = {
    "anything": Condition(lambda before, now: True),
    "changed": Condition(lambda before, now: not _is_same(before, now), is_relative=True),
    "unchanged": Condition(_is_same, is_relative=True),
    "rose": _comparing(operator.lt),
    "fell": _comparing(operator.gt),
}
