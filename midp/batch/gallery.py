"""Fills in gallery.html: a card for each game, and a table for each game's logs.

Every name and message in a row is untrusted. The page's policy lets only its own script run.
"""

import base64
import hashlib
from collections import Counter, defaultdict
from pathlib import Path
from string import Template

from midp.batch import markup
from midp.batch.job import STATUSES, Row
from midp.batch.labels import short_name
from midp.batch.log_table import log_table
from midp.batch.markup import text
from midp.batch.paths import without_paths
from midp.util.ownership import SIGNATURE

_PICTURE_SIZE = 240, 320


def _facts(row: Row) -> str:
    """The file, if the title does not name it, then the outcome and the settings."""
    facts = [("file", f"<bdi>{text(row['file'])}</bdi>")] if row["title"] else []
    facts += [(name, f"<b>{text(value, 80)}</b>") for name, value in (row["outcome"] or {}).items()]
    if row["phone"] is not None:
        if row["frames"] is not None:
            facts.append(("frames", f"{text(row['frames'])} at {text(row['fps'])} a second"))
        facts.append(("phone", f"{text(row['phone'])}, {text(row['screen'])}"))
        facts += [("seed", text(row["seed"])), ("numbers", text(row["numbers"]))]
    if row["saves"]:
        facts.append(("saves", f"<mark>{text(row['saves']['bytes'])} bytes at start</mark>"))
    return "".join(f"<dt>{text(name, 80)}</dt><dd>{value}</dd>" for name, value in facts)


def _card(row: Row) -> str:
    picture = markup.picture(row, _PICTURE_SIZE) or '<div class="picture">No picture</div>'
    return (
        f"<article {markup.item_attributes(row)}>{picture}{markup.heading(row, row['file'])}"
        f"{markup.status(row)}<dl>{_facts(row)}</dl>{markup.notes(row)}</article>\n"
    )


def _tables(logs: list[Row], game: str | None) -> str:
    """A table for each game. A log that never ran joins the others, if they are all of one game."""
    games = {row["game"] for row in logs} - {None}
    only = games.pop() if len(games) == 1 else None
    tables: dict[str | None, list[Row]] = defaultdict(list)
    for row in logs:
        tables[short_name(game) if game else row["game"] or only].append(row)
    names = sorted(tables, key=lambda name: (name is None, name))
    return "".join(log_table(tables[name], name or "Logs that did not run") for name in names)


def gallery(rows: list[Row], total: int, game: str | None = None) -> str:
    """The page for `rows`, which are the finished items of a batch of `total`.

    `game` is the one that the logs were verified against, if it was given.
    """
    rows = without_paths(rows, game)
    counts = Counter(row["status"] for row in rows)
    present = [status for status in STATUSES if counts[status]]
    choices = "".join(
        f'<label><input type="radio" name="show" id="{name}"{" checked" * (name == "all")}> '
        f"{name.replace('-', ' ')} <b>{counts.get(name, len(rows)):,}</b></label>"
        for name in ("all", *present)
    )
    filters = "".join(
        f"body:has(#{name}:checked) :is(.item:not(.{name}), section:not(:has(.{name}))) "
        "{ display: none; }\n"
        for name in present
    )
    title = f"{counts['ok']:,} of {total:,} ok"
    if len(rows) < total:
        title += f", {total - len(rows):,} not done yet"
    script = Path(__file__).with_suffix(".js").read_text("utf-8")
    return Template(Path(__file__).with_suffix(".html").read_text("utf-8")).substitute(
        signature=SIGNATURE.decode(),
        title=title,
        filters=filters,
        choices=choices,
        tables=_tables([row for row in rows if row["kind"] == "log"], game),
        cards="".join(_card(row) for row in rows if row["kind"] != "log"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
