"""A recording's `profile` line: a phone's settings, as words of the form name=value.

A list's items are joined by slashes, and a table's entries are words such as `keys.up=-1`. Free
text is percent-encoded and keeps its letter case.
"""

from typing import Any
from urllib.parse import quote, unquote

from midp.phone import Profile, bundled_phones
from midp.phone.profile import profile_from

_TABLES = ("keys", "weights", "properties")
_TEXTS = ("platform", "encoding", "locale", "properties")


def read_profile(words: list[str]) -> Profile:
    table: dict[str, Any] = {"keys": {}}
    for word in words:
        name, _, value = word.partition("=")
        setting, dot, entry = name.partition(".")
        setting = setting.lower()
        if setting in _TEXTS:
            entry, value = unquote(entry), unquote(value)
        else:
            value = value.lower()
        if setting not in _TABLES:
            is_list = "/" in value and setting not in _TEXTS
            table[name.lower()] = value.split("/") if is_list else value
        elif dot:
            table.setdefault(setting, {})[entry] = value
    if stock := bundled_phones().get(str(table.get("name"))):
        table.setdefault("model", stock.model)  # A jar can read it, and the line leaves it out.
    return profile_from(table, bundled_phones()["generic"])


def write_profile(profile: Profile) -> str:
    table = profile.as_table()
    for setting in _TABLES:
        entries = table.pop(setting, {})
        table |= {f"{setting}.{_escape(name)}": value for name, value in entries.items()}
    return " ".join(f"{name}={_value(name, value)}" for name, value in table.items())


def _value(name: str, value: Any) -> str:
    if name.startswith(_TEXTS):
        return _escape(value)
    return "/".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _escape(text: str) -> str:
    return quote(text, safe="/:()")
