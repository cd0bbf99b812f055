"""Fills in the templates of this package.

`$name` is a placeholder, as for `string.Template`. The lines `@if condition`, `@else` and `@end`
keep or drop the lines between them, and can be nested.
"""

from collections.abc import Iterator, Mapping
from importlib.resources import files
from string import Template


def render(file: str, conditions: Mapping[str, bool], values: Mapping[str, str]) -> str:
    """A missing condition, or a missing value in a line that is kept, is a KeyError."""
    text = (files("midp.codegen") / "templates" / file).read_text("utf-8")
    return Template("".join(_kept_lines(text, conditions))).substitute(values)


def _kept_lines(text: str, conditions: Mapping[str, bool]) -> Iterator[str]:
    branches: list[bool] = []  # whether each enclosing branch is taken
    for line in text.splitlines(keepends=True):
        match line.split():
            case ["@if", condition]:
                branches.append(conditions[condition])
            case ["@else"]:
                branches[-1] = not branches[-1]
            case ["@end"]:
                branches.pop()
            case _ if all(branches):
                yield line
