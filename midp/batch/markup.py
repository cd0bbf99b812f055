"""The pieces of HTML that the gallery's cards and tables share. All text in a row is untrusted."""

from midp.batch.job import Row, describe_uncaught
from midp.replay.pokes import describe_pokes
from midp.util.markup import text as text


def item_attributes(row: Row) -> str:
    """The attributes by which the page's filters and its search find an item."""
    words = (row[key] for key in ("title", "vendor", "version", "file", "game"))
    marks = " blank" * is_blank_game(row) + " poked" * bool(row["pokes"])
    return (
        f'class="item {row["status"]}{marks}" '
        f'data-search="{text(" ".join(filter(None, words)), 1200)}"'
    )


def is_blank_game(row: Row) -> bool:
    return row["kind"] == "game" and row["status"] == "ok" and bool(row["blank"])


def picture(row: Row, box: tuple[int, int]) -> str:
    """The screenshot as a link, enlarged by the largest whole factor that fits `box`."""
    if not row["screenshot"]:
        return ""
    width, height = map(int, row["screen"].split("x"))
    scale = max(min(box[0] // width, box[1] // height), 1)
    source = text(row["screenshot"])
    return (
        f'<a class="picture" href="{source}"><img src="{source}" loading="lazy" '
        f'width="{width * scale}" height="{height * scale}" '
        f'alt="Frame {text(row["screenshot_frame"])} of {text(row["file"])}"></a>'
    )


def heading(row: Row, name: str) -> str:
    """A game's icon, title, vendor and version. `name` stands in for a missing title."""
    icon = f'<img class="icon" src="{text(row["icon"])}" alt="">' if row["icon"] else ""
    parts = (f"<bdi>{text(row[key], 100)}</bdi>" for key in ("vendor", "version") if row[key])
    byline = " · ".join(parts)
    return (
        f'<div class="heading">{icon}<div><h2><bdi>{text(row["title"] or name)}</bdi></h2>'
        f"{f'<p>{byline}</p>' if byline else ''}</div></div>"
    )


def status(row: Row) -> str:
    """The status in words, and its reason."""
    label = row["status"].replace("-", " ")
    if row["status"] == "ok" and row["kind"] == "log":
        label = "in sync"
    elif row["status"] == "desync":
        label += f" at frame {row['first_desync']}"
    elif is_blank_game(row):
        label = "ran, but showed no picture"
    if row["pokes"]:
        label += f", {describe_pokes(row['pokes'])}"
    reason = f"<p>{text(row['reason'], 600)}</p>" if row["reason"] else ""
    return f'<p class="status">{text(label)}</p>{reason}'


def notes(row: Row) -> str:
    """The exceptions, console lines and notices, each folded away."""
    errors = [
        "<br>".join(
            [text(describe_uncaught(error), 600), *(f"at {text(at)}" for at in error["stack"][:5])]
        )
        for error in row["errors"]
    ]
    lists = {
        "Uncaught exceptions": errors,
        "Console": [text(line, 600) for line in row["console"]],
        "Notices": [text(line, 600) for line in row["notices"]],
    }
    return "".join(
        f"<details><summary>{title} ({len(lines)})</summary>"
        f"<ul>{''.join(f'<li>{line}</li>' for line in lines)}</ul></details>"
        for title, lines in lists.items()
        if lines
    )
