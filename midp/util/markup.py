"""HTML for pages and notebooks. Every value is untrusted: it is escaped, and cut short if long."""

import html
import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from midp.util.text import escaped

_MAX_ITEMS = 30  # of each list or mapping, and fewer of nested ones
_MAX_DEPTH = 3
_LONG_CELL = 80  # characters


def text(value: object, limit: int = 300) -> str:
    """Shorten and escape a value, spelling out invisible characters such as direction marks."""
    shown = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return html.escape(escaped(shown if len(shown) <= limit else shown[: limit - 1] + "…"))


def notebook_output(title: str, *parts: str) -> str:
    """A cell's output: a title, over pieces of HTML."""
    # Without these classes, Jupyter takes text between dollar signs, as in Game$1, for a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<p><b>{text(title)}</b></p>{''.join(parts)}</div>"
    )


def text_table(rows: Sequence[Sequence[str]]) -> str:
    """A table whose first row is the heading, or nothing if there are no other rows."""
    if len(rows) < 2:
        return ""
    heading = "".join(_cell(text(cell), "th") for cell in rows[0])
    body = ["".join(_cell(text(cell)) for cell in row) for row in rows[1 : _MAX_ITEMS + 1]]
    return _table([heading, *body]) + _remainder(len(rows) - 1, _MAX_ITEMS)


def json_table(values: Mapping[str, object], depth: int = 0) -> str:
    """Plain data as a table of names and values, with tables inside it for nested mappings."""
    limit = _item_limit(depth)
    rows = (
        _cell(text(name, 80), "th") + _cell(_json_value(value, depth + 1))
        for name, value in islice(values.items(), limit)
    )
    return _table(rows) + _remainder(len(values), limit)


def _json_value(value: object, depth: int) -> str:
    if isinstance(value, int) and value.bit_length() > 128:
        return f"<i>a {value.bit_length():,}-bit number</i>"
    if not value or not isinstance(value, dict | list):
        return text(value)
    if depth > _MAX_DEPTH:
        return f"<i>{len(value):,} item{'s' * (len(value) > 1)}</i>"
    if isinstance(value, dict):
        return json_table(value, depth)
    is_flat = not any(isinstance(item, str | dict | list) for item in value[:_MAX_ITEMS])
    limit = _MAX_ITEMS if is_flat else _item_limit(depth)
    items = [_json_value(item, depth + 1) for item in value[:limit]]
    shown = ", ".join(items) if is_flat else "".join(f"<div>{item}</div>" for item in items)
    return shown + _remainder(len(value), limit)


def _item_limit(depth: int) -> int:
    return {2: 10, 3: 5}.get(depth, _MAX_ITEMS)


def _remainder(count: int, shown: int) -> str:
    return f"<div><i>and {count - shown:,} more</i></div>" if count > shown else ""


def _cell(content: str, tag: str = "td") -> str:
    """Only a long cell may break inside a word, or it would squeeze its neighbours to a letter."""
    wrap = "anywhere" if len(content) > _LONG_CELL else "normal"
    style = f"text-align:left;vertical-align:top;overflow-wrap:{wrap}"
    return f'<{tag} style="{style}">{content}</{tag}>'


def _table(rows: Iterable[str]) -> str:
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table style="margin-left:0;table-layout:auto">{body}</table>'
