"""A batch as one page, with no scripts. Every name and message in it is a stranger's text."""

import html
import json
from collections import Counter
from pathlib import Path

from midp.batch.job import STATUSES, Row, describe
from midp.util.ownership import SIGNATURE

_POLICY = "default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'"
_BOX = 240, 320  # a screenshot is enlarged by the most whole times that fit this


def _text(value: object, most: int = 300) -> str:
    """Escaped, with what cannot be seen, such as a change of direction, spelled out."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    text = text if len(text) <= most else text[: most - 1] + "…"
    return html.escape("".join(c if c.isprintable() else ascii(c)[1:-1] for c in text))


def _picture(row: Row) -> str:
    if not row["screenshot"]:
        return '<div class="picture empty">No picture</div>'
    width, height = map(int, row["screen"].split("x"))
    scale = max(min(_BOX[0] // width, _BOX[1] // height), 1)
    source = _text(row["screenshot"])
    return (
        f'<a class="picture" href="{source}"><img src="{source}" loading="lazy" '
        f'width="{width * scale}" height="{height * scale}" '
        f'alt="Frame {_text(row["screenshot_frame"])} of {_text(row["file"])}"></a>'
    )


def _facts(row: Row) -> str:
    """The outcome, then the settings. Those that could be an advantage are marked."""
    facts = [(name, f"<b>{_text(value, 80)}</b>") for name, value in (row["outcome"] or {}).items()]
    if row["frames"] is not None:
        facts.append(("frames", f"{_text(row['frames'])} at {_text(row['fps'])} a second"))
    if row["phone"] is not None:
        changed = "" if row["stock_phone"] else " <mark>not a stock phone</mark>"
        facts += [("seed", _text(row["seed"])), ("phone", _text(row["phone"]) + changed)]
        facts.append(("numbers", _text(row["numbers"])))
        if row["saves"]:
            facts.append(("saves", f"<mark>{_text(row['saves']['bytes'])} bytes at start</mark>"))
        elif row["kind"] == "log":
            facts.append(("saves", "none"))
    return "".join(f"<dt>{_text(name, 80)}</dt><dd>{value}</dd>" for name, value in facts)


def _lines(title: str, lines: list[str]) -> str:
    items = "".join(f"<li>{_text(line, 600)}</li>" for line in lines)
    return f"<details><summary>{title} ({len(lines)})</summary><ul>{items}</ul></details>"


def _card(row: Row) -> str:
    status = row["status"]
    label = "in sync" if status == "ok" and row["kind"] == "log" else status
    if status == "desync":
        label += f" at frame {row['first_desync']}"
    notes = {
        "Uncaught exceptions": list(map(describe, row["errors"])),
        "Console": row["console"],
        "Notices": row["notices"],
    }
    return "".join(
        [
            f'<article class="{_text(status)}">{_picture(row)}<h2>{_text(row["file"])}</h2>',
            f'<p class="status">{_text(label)}</p>',
            f"<p>{_text(row['reason'], 600)}</p>" if row["reason"] else "",
            f"<dl>{_facts(row)}</dl>",
            *(_lines(title, lines) for title, lines in notes.items() if lines),
            "</article>\n",
        ]
    )


def gallery(rows: list[Row], total: int) -> str:
    counts = Counter(row["status"] for row in rows)
    present = [status for status in STATUSES if counts[status]]
    choices = "".join(
        f'<label><input type="radio" name="show" id="{name}"{" checked" * (name == "all")}> '
        f"{name} <b>{counts.get(name, len(rows)):,}</b></label>"
        for name in ("all", *present)
    )
    style = Path(__file__).with_name("gallery.css").read_text("utf-8") + "".join(
        f"body:has(#{name}:checked) article:not(.{name}) {{ display: none; }}\n" for name in present
    )
    title = f"{counts['ok']:,} of {total:,} ok"
    if len(rows) < total:
        title += f", {total - len(rows):,} not done yet"
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta name="generator" content="{SIGNATURE.decode()}">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>midp batch: {title}</title>\n<style>\n{style}</style></head>\n"
        f'<body><header><h1>{title}</h1><nav aria-label="Show">{choices}</nav>'
        '<a href="results.jsonl">results.jsonl</a></header>\n'
        f"<main>\n{''.join(map(_card, rows))}</main></body></html>\n"
    )
