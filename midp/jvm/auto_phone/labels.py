"""What a text, such as a jar's file name, says of a vendor and a model."""

import re
import tomllib
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from midp.phone.profile import Size, parse_size

_SERIES = re.compile(
    r"s(?:eries)?[ _-]?([46]0)[ _-]?(?:v[ _.]?([1-6])|([1-6])(?:st|nd|rd|th))", re.I
)
_VERSION_OR_SHORT = re.compile(r"v[0-9].*|.{1,2}")


class Label(NamedTuple):
    """What was recognised in a text. The other fields are empty."""

    vendor: str = ""
    model: str = ""
    screen: Size | None = None  # the model's
    series_screen: Size | None = None  # the usual one of a family of models, such as Series 60


@cache
def vendors() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("models.toml").read_text("utf-8"))


@cache
def _screens_by_model(vendor: str) -> dict[str, Size]:
    listed = vendors()[vendor]["models"].items()
    return {model: parse_size(screen) for screen, models in listed for model in models.split()}


def words_of(text: str) -> list[str]:
    """`PrinceSonyEricssonK750i_nokia6300` is prince, sony, ericsson, k750i, nokia and 6300."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=SE)(?=[A-Z][0-9])", " ", text)
    text = re.sub(r"(?<=[A-Za-z]{3})(?=[0-9])", " ", text)
    text = _SERIES.sub(lambda found: f"s{found[1]}v{found[2] or found[3]}", text)
    names = "|".join(word for table in vendors().values() for word in table["words"] if word[3:])
    return re.findall(r"[a-z0-9]+", re.sub(f"({names})", r" \1 ", text.lower()))


def read_label(text: str, title: str = "") -> Label:
    """A word of the game's `title`, such as the number in "Racer 3100", is no model."""
    words = words_of(text[:300])
    named = [name for name, table in vendors().items() if set(table["words"]) & set(words)]
    for vendor, table in vendors().items():
        hinted = [word for before, word in pairwise(words) if before in table["short_words"]]
        if label := _model_among(words if vendor in named else hinted, vendor):
            return label
    unsure = words_of(title[:300])
    clear = [it for it in words if it not in unsure and not _VERSION_OR_SHORT.fullmatch(it)]
    for vendor in named or vendors():
        if label := _model_among(clear, vendor):
            return label
    for vendor in named or vendors():
        for series, screen in vendors()[vendor].get("series", {}).items():
            if series in words:
                return Label(vendor, series_screen=parse_size(screen))
    return Label(named[0] if named else "")


def _model_among(words: list[str], vendor: str) -> Label | None:
    screens = _screens_by_model(vendor)
    for written in words:
        word = re.sub(r"^n(?=[0-9]{4})", "", written)  # N7610 is short for Nokia 7610.
        plain = re.sub(r"(?<=[0-9])[a-z]{1,2}$", "", word)  # A K750i is a K750.
        if screen := screens.get(word) or screens.get(plain):
            return Label(vendor, word, screen)
    return None
