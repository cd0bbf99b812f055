"""The gallery's table of one game's logs: a leaderboard that points out unusual settings."""

from collections import Counter
from collections.abc import Callable
from statistics import median_low
from typing import Any, NamedTuple

from midp.batch import markup
from midp.batch.job import STATUSES, Row
from midp.batch.markup import text

_MOST_OUTCOMES = 12
_LENGTH_FACTOR = 3  # how many times longer or shorter than the median an unusual log is
_THUMBNAIL = 48, 48


class _Column(NamedTuple):
    title: str
    value: Callable[[Row], Any]  # what it sorts by
    cell: Callable[[Row], str]
    kind: str = ""  # the CSS class of its cells


class _Usual:
    """The settings of an ordinary log of the game, judged by the logs that are in sync."""

    def __init__(self, rows: list[Row]) -> None:
        accepted = [row for row in rows if row["status"] == "ok"]
        self.seed = _usual_seed(Counter(row["seed"] for row in accepted))
        lengths = [row["frames"] for row in accepted]
        self.frames = median_low(lengths) if len(lengths) > 2 else None

    def seed_cell(self, row: Row) -> str:
        is_unusual = self.seed not in (None, row["seed"])
        return _marked(row["seed"], is_unusual, f"unusual: other logs have seed {self.seed}")

    def frames_cell(self, row: Row) -> str:
        usual, frames = self.frames, row["frames"]
        is_unusual = (
            usual is not None
            and row["status"] == "ok"  # Any other log stopped where it went wrong.
            and not usual / _LENGTH_FACTOR <= frames <= usual * _LENGTH_FACTOR
        )
        return _marked(frames, is_unusual, f"unusual: a typical log has {usual} frames")


def _usual_seed(counts: Counter[int]) -> int | None:
    """The seed that most logs have; failing that the default, if any has it; or else None."""
    for seed, count in counts.most_common(1):
        if count * 2 > counts.total():
            return seed
    return 0 if counts[0] else None


def _marked(value: object, is_unusual: bool, why: str) -> str:
    if value is None:
        return ""
    return f'<mark title="{text(why)}">{text(value)}</mark>' if is_unusual else text(value)


def _fps_cell(row: Row) -> str:
    is_unusual = row["fps"] != row["game_fps"] and not row["log_of"]
    return _marked(row["fps"], is_unusual, f"unusual: the game runs at {row['game_fps']}")


def _phone_cell(row: Row) -> str:
    if row["phone"] is None:
        return ""
    changed = "" if row["stock_phone"] else " <mark>not a stock phone</mark>"
    return f"{text(row['phone'], 40)} <small>{text(row['screen'])}</small>{changed}"


def _saves_cell(row: Row) -> str:
    if row["saves"]:
        return f"<mark>{text(row['saves']['bytes'])} bytes at start</mark>"
    return "" if row["phone"] is None else "none"


def _outcome_column(name: str) -> _Column:
    def value(row: Row) -> Any:
        return (row["outcome"] or {}).get(name)

    def cell(row: Row) -> str:
        return "" if value(row) is None else text(value(row), 40)

    return _Column(name, value, cell, "outcome")


def _columns(rows: list[Row]) -> list[_Column]:
    usual = _Usual(rows)
    names = list(dict.fromkeys(name for row in rows for name in row["outcome"] or ()))

    def log_cell(row: Row) -> str:
        return f"<div>{markup.picture(row, _THUMBNAIL)}<bdi>{text(row['file'])}</bdi></div>"

    def status_cell(row: Row) -> str:
        return markup.status(row) + markup.notes(row)

    return [
        _Column("log", lambda row: row["file"], log_cell, "log"),
        *map(_outcome_column, names[:_MOST_OUTCOMES]),
        _Column("status", lambda row: STATUSES.index(row["status"]), status_cell, "verdict"),
        _Column("frames", lambda row: row["frames"], usual.frames_cell, "number"),
        _Column("fps", lambda row: row["fps"], _fps_cell, "number"),
        _Column("seed", lambda row: row["seed"], usual.seed_cell, "number"),
        _Column("phone", lambda row: row["phone"], _phone_cell),
        _Column("numbers", lambda row: row["numbers"], lambda row: text(row["numbers"] or "")),
        _Column("saves", lambda row: row["saves"] and row["saves"]["bytes"], _saves_cell),
    ]


def _ranks(values: list[Any]) -> list[int]:
    """Each value's place in order, from 1, and 0 for None. JavaScript would round a large int."""
    keys = [
        None if it is None else (1, it, "") if isinstance(it, int | float) else (0, 0, str(it))
        for it in values
    ]
    places = {key: place for place, key in enumerate(sorted(set(filter(None, keys))), 1)}
    return [places[key] if key else 0 for key in keys]


def _has_fair_outcome(row: Row) -> bool:
    """Whether the log's keys alone give its outcome."""
    return row["status"] == "ok" and not row["pokes"]


def log_table(rows: list[Row], name: str) -> str:
    """A section for the logs of one game, by its first outcome, the rejected and poked last."""
    columns = _columns(rows)
    ranks = [_ranks([column.value(row) for row in rows]) for column in columns]
    first = next((at for at, column in enumerate(columns) if column.kind == "outcome"), None)
    order = sorted(
        range(len(rows)),
        key=lambda at: (not _has_fair_outcome(rows[at]), 0 if first is None else -ranks[first][at]),
    )
    head = "".join(
        f'<th scope="col" class="{column.kind}"{" aria-sort=descending" * (at == first)}>'
        f'<button type="button">{text(column.title, 40)}</button></th>'
        for at, column in enumerate(columns)
    )

    def line(at: int) -> str:
        cells = (
            f'<td class="{column.kind}" data-rank="{rank[at]}">{column.cell(rows[at])}</td>'
            for column, rank in zip(columns, ranks, strict=True)
        )
        return f"<tr {markup.item_attributes(rows[at])}>{''.join(cells)}</tr>\n"

    labelled = next((row for row in rows if row["title"] or row["icon"]), rows[0])
    return (
        f'<section>{markup.heading(labelled, name)}<div class="scroll"><table>'
        f"<thead><tr>{head}</tr></thead>\n<tbody>{''.join(map(line, order))}</tbody>"
        "</table></div></section>\n"
    )
