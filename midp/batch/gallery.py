"""Fills in gallery.html, a page without scripts. Every name and message in a row is untrusted."""

import html
import json
from collections import Counter
from pathlib import Path
from string import Template

from midp.batch.job import STATUSES, Row, describe_uncaught
from midp.util.ownership import SIGNATURE

_PICTURE_SIZE = 240, 320  # a screenshot is enlarged by the largest whole factor that fits this size


def _escape(value: object, limit: int = 300) -> str:
    """Shorten and escape a value, spelling out invisible characters such as direction marks."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    text = text if len(text) <= limit else text[: limit - 1] + "…"
    return html.escape("".join(c if c.isprintable() else ascii(c)[1:-1] for c in text))


def _picture(row: Row) -> str:
    if not row["screenshot"]:
        return '<div class="picture empty">No picture</div>'
    width, height = map(int, row["screen"].split("x"))
    scale = max(min(_PICTURE_SIZE[0] // width, _PICTURE_SIZE[1] // height), 1)
    source = _escape(row["screenshot"])
    return (
        f'<a class="picture" href="{source}"><img src="{source}" loading="lazy" '
        f'width="{width * scale}" height="{height * scale}" '
        f'alt="Frame {_escape(row["screenshot_frame"])} of {_escape(row["file"])}"></a>'
    )


def _facts(row: Row) -> str:
    """The outcome and then the settings, highlighting any that could give an advantage."""
    outcome = row["outcome"] or {}
    facts = [(name, f"<b>{_escape(value, 80)}</b>") for name, value in outcome.items()]
    if row["frames"] is not None:
        facts.append(("frames", f"{_escape(row['frames'])} at {_escape(row['fps'])} a second"))
    if row["phone"] is not None:
        changed = "" if row["stock_phone"] else " <mark>not a stock phone</mark>"
        facts += [("seed", _escape(row["seed"])), ("phone", _escape(row["phone"]) + changed)]
        facts.append(("numbers", _escape(row["numbers"])))
        if row["saves"]:
            facts.append(("saves", f"<mark>{_escape(row['saves']['bytes'])} bytes at start</mark>"))
        elif row["kind"] == "log":
            facts.append(("saves", "none"))
    return "".join(f"<dt>{_escape(name, 80)}</dt><dd>{value}</dd>" for name, value in facts)


def _details(title: str, lines: list[str]) -> str:
    items = "".join(f"<li>{_escape(line, 600)}</li>" for line in lines)
    return f"<details><summary>{title} ({len(lines)})</summary><ul>{items}</ul></details>"


def _card(row: Row) -> str:
    status = row["status"]
    label = "in sync" if status == "ok" and row["kind"] == "log" else status
    if status == "desync":
        label += f" at frame {row['first_desync']}"
    notes = {
        "Uncaught exceptions": list(map(describe_uncaught, row["errors"])),
        "Console": row["console"],
        "Notices": row["notices"],
    }
    reason = f"<p>{_escape(row['reason'], 600)}</p>" if row["reason"] else ""
    details = "".join(_details(title, lines) for title, lines in notes.items() if lines)
    return (
        f'<article class="{_escape(status)}">{_picture(row)}<h2>{_escape(row["file"])}</h2>'
        f'<p class="status">{_escape(label)}</p>{reason}<dl>{_facts(row)}</dl>{details}</article>\n'
    )


def gallery(rows: list[Row], total: int) -> str:
    """The page for `rows`, which are the finished items of a batch of `total`."""
    counts = Counter(row["status"] for row in rows)
    present = [status for status in STATUSES if counts[status]]
    choices = "".join(
        f'<label><input type="radio" name="show" id="{name}"{" checked" * (name == "all")}> '
        f"{name} <b>{counts.get(name, len(rows)):,}</b></label>"
        for name in ("all", *present)
    )
    filters = "".join(
        f"body:has(#{name}:checked) article:not(.{name}) {{ display: none; }}\n" for name in present
    )
    title = f"{counts['ok']:,} of {total:,} ok"
    if len(rows) < total:
        title += f", {total - len(rows):,} not done yet"
    cards, signature = "".join(map(_card, rows)), SIGNATURE.decode()
    return Template(Path(__file__).with_suffix(".html").read_text("utf-8")).substitute(
        signature=signature, title=title, filters=filters, choices=choices, cards=cards
    )
