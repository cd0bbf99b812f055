"""A recording's `profile` line: a phone's settings, as words of the form name=value."""

from typing import Any

from midp.phone import Profile, bundled_phones
from midp.phone.profile import profile_from


def read_profile(words: list[str]) -> Profile:
    table: dict[str, Any] = {"keys": {}}
    for word in words:
        name, _, value = word.lower().partition("=")
        if name.startswith("keys."):
            table["keys"][name.removeprefix("keys.")] = value
        elif name.startswith("weights."):
            table.setdefault("weights", {})[name.removeprefix("weights.")] = value
        elif name not in ("keys", "weights"):
            table[name] = value.split("/") if "/" in value else value
    if stock := bundled_phones().get(str(table.get("name"))):
        table.setdefault("model", stock.model)  # A jar can read it, and the line leaves it out.
    return profile_from(table, bundled_phones()["generic"])


def write_profile(profile: Profile) -> str:
    table = profile.as_table()
    for group in ("keys", "weights"):
        table |= {f"{group}.{name}": value for name, value in table.pop(group, {}).items()}
    return " ".join(
        f"{name}={'/'.join(map(str, value)) if isinstance(value, tuple) else value}"
        for name, value in table.items()
    )
