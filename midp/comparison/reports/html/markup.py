"""Small pieces of HTML. An argument named `body` or `items` is HTML already; others are text."""

from collections.abc import Sequence
from html import escape

from midp.comparison.summary import TextTable
from midp.util.text import visible


def text(value: object) -> str:
    """Text that shows as itself in an element or an attribute, control characters included."""
    return escape(visible(str(value)))


def preformatted(lines: str) -> str:
    return "<pre>" + "\n".join(map(text, lines.rstrip("\n").split("\n"))) + "</pre>"


def note(words: str) -> str:
    return f'<p class="note">{text(words)}</p>'


def source_line(where: str, source: str) -> str:
    """A line's name, and its code if that is known."""
    return f"<b>{text(where)}</b> " + f"<code>{text(source)}</code>" * bool(source)


def section(title: str, body: str) -> str:
    """Nothing, if the body is empty."""
    return body and f'<section id="{title.lower()}"><h2>{title}</h2>{body}</section>\n'


def figure(title: str, body: str) -> str:
    return f"<figure><figcaption>{text(title)}</figcaption>{body}</figure>"


def collapsed(title: str, body: str) -> str:
    return f"<details><summary>{text(title)}</summary>{body}</details>"


def numbered(items: Sequence[str], expanded: int) -> str:
    """A list, collapsed after the first few items. Nothing, if there are none."""
    elements = [f"<li>{item}</li>" for item in items]
    first, rest = "".join(elements[:expanded]), elements[expanded:]
    more = collapsed(f"{len(rest)} more", f'<ol start="{expanded + 1}">{"".join(rest)}</ol>')
    return first and f"<ol>{first}</ol>" + more * bool(rest)


def table(rows: TextTable, row_classes: Sequence[str] = ()) -> str:
    """A table that scrolls sideways by itself if the page is too narrow for it."""
    heading = "".join(f"<th>{text(cell)}</th>" for cell in rows[0])
    body = "".join(
        f'<tr class="{css_class}">{"".join(f"<td>{text(cell)}</td>" for cell in row)}</tr>'
        for row, css_class in zip(rows[1:], row_classes or [""] * (len(rows) - 1), strict=True)
    )
    return f'<div class="wide"><table><thead><tr>{heading}</tr></thead>{body}</table></div>'
