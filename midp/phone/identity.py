"""Reading the profile settings that make up what a phone says of itself.

Each reader takes a value from a TOML file, or its text from a recording.
"""

import datetime
import re
from collections.abc import Callable, Iterator
from typing import Any

from midp.errors import InputError, quoted, suggest
from midp.phone.apis import APIS
from midp.phone.encodings import codec_for

MAX_PROPERTIES, MAX_TEXT = 200, 1000


def _flag(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "false", "no"):
        raise InputError(f"need true or false, not {quoted(value)}")
    return word in ("true", "yes")


def _text(value: Any) -> str:
    if isinstance(value, list | dict) or len(str(value)) > MAX_TEXT:
        raise InputError(f"need a text of up to {MAX_TEXT:,} characters, not {quoted(value)}")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _apis(value: Any) -> tuple[str, ...]:
    listed = value if isinstance(value, list | tuple) else re.findall(r"[^\s,]+", str(value))
    names = {str(name).strip().lower() for name in listed} - {""}
    for name in sorted(names - APIS.keys()):
        raise InputError(f"unknown API {quoted(name)}: {suggest(name, APIS)}")
    return tuple(sorted(names))


def _encoding(value: Any) -> str:
    name = _text(value).strip()
    if not codec_for(name):
        raise InputError(f"need an encoding such as UTF-8, GBK or Shift_JIS, not {quoted(value)}")
    return name


def _locale(value: Any) -> str:
    name = _text(value).strip()
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,2}", name):
        raise InputError(f"need a locale such as en-US, zh-CN or ru, not {quoted(value)}")
    return name


def _date(value: Any) -> datetime.datetime:
    """In GMT, to the second. A day alone means its noon."""
    text = str(value).strip().upper()
    try:
        date = datetime.datetime.fromisoformat(text if ":" in text else f"{text} 12:00")
        date = date.replace(tzinfo=date.tzinfo or datetime.UTC).astimezone(datetime.UTC)
    except (ValueError, OverflowError):
        raise InputError(
            f"need a date such as 2007-12-24 or 2007-12-24T18:30:00, not {quoted(value)}"
        ) from None
    if date.year < 1970:
        raise InputError(f"a phone's clock starts in 1970, so it cannot show {quoted(value)}")
    return date.replace(microsecond=0)


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """TOML reads a name with dots and no quotes as tables within tables."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield _text(prefix + name), _text(value)


def _properties(value: Any) -> dict[str, str]:
    if not isinstance(value, dict):
        raise InputError('need a table, such as { "com.nokia.mid.imei" = "004400152020000" }')
    properties = dict(_flattened(value))
    if len(properties) > MAX_PROPERTIES:
        raise InputError(f"there are over {MAX_PROPERTIES}")
    return properties


READERS: dict[str, Callable[[Any], Any]] = {
    "platform": _text,
    "touch": _flag,
    "apis": _apis,
    "encoding": _encoding,
    "locale": _locale,
    "date": _date,
    "properties": _properties,
}
