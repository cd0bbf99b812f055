"""Write docs/api.md from the docstrings of the public names: `python -m tools.api_page`.

The tests fail if the page is out of date, or if anything on it lacks a docstring.
"""

import builtins
import importlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import griffe

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "api.md"
MODULES = (
    "midp",
    "midp.collision",
    "midp.physics",
    "midp.testing",
    "midp.search",
    "midp.gym",
    "midp.codegen",
)
RETURNED = (
    "midp.headless.RunResult",
    "midp.headless.VerifyResult",
    "midp.comparison.result.CompareResult",
    "midp.emulator.runner.State",
    "midp.gym.state.EnvState",
)
"""Classes that users get from a public function, but never import."""
MADE_BY_MIDP = {
    "Ball",
    "Fixed",
    "Fixture",
    "Font",
    "Graphics",
    "Image",
    "MIDIControl",
    "Player",
    "Prediction",
    "RecordStore",
    "TiledMap",
    "ToneControl",
    "VolumeControl",
}
"""Classes whose constructors are not for users."""

INTRODUCTION = """\
# API reference

Everything on this page is public, and keeps working in later releases. Every other module and name
is internal. The MIDP classes keep Java's names and argument order; where they differ from the
specification is listed in [Departures from MIDP](departures.md).

In the signatures, `Rgb` is a numpy array of bytes shaped (height, width, 3), `Audio` is one of
int16 shaped (samples, 2), `Control` is any of a Player's three controls, `Cell` is (column,
row), `Point` is (x, y), `Pairs` is a list of (i, j), `Rows` is a list of dicts, and `FixedSystem`
is a NumberSystem of fixed point. The "returned objects" come from functions, and cannot be imported
from `midp`.

This page is made from the docstrings by `python -m tools.api_page`. Edit those, not the page.
"""
_STARS = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}


class Page:
    """`text` is the page, and `undocumented` names what has no docstring on it."""

    def __init__(self) -> None:
        self._package = griffe.load("midp", search_paths=[ROOT], allow_inspection=False)
        self.undocumented: list[str] = []
        sections = {
            f"`{module}`": {name: self._find(f"{module}.{name}") for name in _exported(module)}
            for module in MODULES
        }
        sections["Returned objects"] = {it.rpartition(".")[2]: self._find(it) for it in RETURNED}
        self._listed = {it.path for section in sections.values() for it in section.values()}
        parts = [INTRODUCTION]
        for title, section in sections.items():
            links = ", ".join(f"[{name}](#{name.lower()})" for name in section)
            parts.append(f"- {title}: {links}")
        for title, section in sections.items():
            parts.append(f"\n## {title}")
            for name, item in section.items():
                parts += [f"\n### {name}\n", *self._entry(name, item)]
        self.text = "\n".join(parts) + "\n"

    def _find(self, path: str) -> Any:
        return _target(self._package[path.removeprefix("midp.")])

    def _entry(self, name: str, item: Any) -> Iterator[str]:
        members = {} if item.is_function or item.is_attribute else _members(item)
        if item.is_function:
            yield f"`{name}{_signature(item)}`\n"
        elif "__init__" in members and name not in MADE_BY_MIDP and item.path not in RETURNED:
            yield f"`{name}({_parameters(members['__init__'])})`\n"
        if item.is_class and (bases := [it.name for it in item.mro() if it.path in self._listed]):
            yield f"Extends [{bases[0]}](#{bases[0].lower()}).\n"
        elif item.is_class and hasattr(builtins, base := str(next(iter(item.bases), ""))):
            yield f"Extends `{base}`.\n"
        yield self._docstring(name, item)
        if (constructor := members.get("__init__")) and constructor.docstring:
            yield "\n" + self._docstring(name, constructor)
        own = {
            key: member
            for key, member in members.items()
            if key[0] != "_" and (member.parent is item or member.parent.path not in self._listed)
        }
        if item.is_class and (constants := _constants(item, self._listed)):
            yield "\nConstants: " + ", ".join(constants) + "."
        keys = sorted(own, key=lambda key: own[key].is_function)  # attributes first
        lines = [self._member(name, key, own[key]) for key in keys if not key.isupper()]
        if lines := list(filter(None, lines)):
            yield "\n" + "\n".join(lines)

    def _member(self, owner: str, name: str, member: Any) -> str:
        if member.is_function:
            static = "static " * bool(member.labels & {"staticmethod", "classmethod"})
            heading = f"{static}{name}{_signature(member)}"
        elif member.is_attribute and (member.docstring or _is_declared(member)):
            heading = f"{name}: {member.annotation}" if member.annotation else name
        else:
            return ""
        return f"- `{heading}`  \n  " + self._docstring(f"{owner}.{name}", member, "  ")

    def _docstring(self, name: str, item: Any, indent: str = "") -> str:
        if not item.docstring:
            self.undocumented.append(name)
            return ""
        linked = re.sub(r"\bdocs/([\w-]+\.md)", r"[\1](\1)", item.docstring.value)
        return re.sub(r"\n(?=.)", "\n" + indent, linked)


def _exported(module: str) -> list[str]:
    """Classes, then functions, then exceptions."""
    live = importlib.import_module(module)
    return sorted(
        live.__all__, key=lambda it: (it.endswith(("Exception", "Error")), it.islower(), it)
    )


def _target(item: Any) -> Any:
    return item.final_target if item.is_alias else item


def _members(item: Any) -> dict[str, Any]:
    """A class's members with those that it inherits, or the functions that a module defines."""
    if item.is_module:
        return {k: it for k, it in item.members.items() if not it.is_alias and it.is_function}
    return {key: it for kind in [*item.mro()[::-1], item] for key, it in kind.members.items()}


def _is_declared(attribute: Any) -> bool:
    """A property, or a field of a record. Other attributes are public only with a docstring."""
    is_field = attribute.annotation is not None and attribute.value is None
    return is_field or "property" in attribute.labels


def _constants(item: Any, listed: set[str]) -> list[str]:
    """Read from the live class, since griffe does not follow `UP, DOWN = 1, 6`."""
    live = getattr(importlib.import_module(item.module.path), item.name)
    own = [
        kind
        for kind in live.__mro__
        if kind is live or f"{kind.__module__}.{kind.__name__}" not in listed
    ]
    return [
        f"`{key} = {value}`"
        for kind in own
        for key, value in vars(kind).items()
        if key.isupper() and key[0] != "_" and isinstance(value, int)
    ]


def _parameters(function: Any) -> str:
    written: list[str] = []
    for parameter in function.parameters:
        if parameter.kind is griffe.ParameterKind.keyword_only and not any(
            text[0] == "*" for text in written
        ):
            written.append("*")
        if parameter.kind in _STARS:
            written.append(_STARS[parameter.kind] + parameter.name)
        elif parameter.name not in ("self", "cls"):
            written.append(parameter.name + f"={parameter.default}" * bool(parameter.default))
    return ", ".join(written)


def _signature(function: Any) -> str:
    returns = str(function.returns).strip("'\"")
    return f"({_parameters(function)})" + f" -> {returns}" * (returns not in ("None", "Any"))


if __name__ == "__main__":
    page = Page()
    PAGE.write_text(page.text, "utf-8")
    if page.undocumented:
        raise SystemExit("These have no docstring: " + " ".join(page.undocumented))
