"""The page's first screen: what was played, how each run ended, and what to do about it."""

from typing import Any

from midp.arithmetic.floating import JAVA
from midp.comparison import summary
from midp.comparison.differences import DIFFERENCE_KINDS
from midp.comparison.reports.html.markup import source_line, text
from midp.comparison.result import CompareResult

_MAX_LINES = 3


def title(result: CompareResult) -> str:
    games = {side["game"] for side in result.sides.values()}
    return f"{min(games)}: " * (len(games) == 1) + " against ".join(result.labels)


def header(result: CompareResult) -> str:
    headline, _, reason = result.verdict.partition(". ")
    status = {True: "good", False: "bad", None: ""}[result.passes]
    facts = _endings(result) + _lines_to_change(result) + _format(result)
    return (
        f'<header class="{status}"><p class="note" id="played">{text(_played(result))}</p>'
        f"<h1>{text(headline.rstrip('.'))}.</h1>"
        + f'<p id="reason">{text(reason)}</p>' * bool(reason)
        + f'<div class="facts">{facts}</div></header>'
    )


def _played(result: CompareResult) -> str:
    """What it takes to repeat the comparison. Whatever the runs' labels say is not said again."""
    parts = [title(result), f"{result.frames:,} frame{'s' * (result.frames != 1)}"]
    for key in ("log", "seed", "phone", "numbers"):
        values = tuple(side[key] for side in result.sides.values())
        if values != result.labels:
            names = (f"no {key}" if it is None else f"{key} {it}" for it in dict.fromkeys(values))
            parts.append(" against ".join(names))
    return " · ".join(parts)


def _fact(name: str, heading: str, body: str) -> str:
    return f'<div id="{name}"><small>{text(heading)}</small>{body}</div>'


def _paragraph(words: str) -> str:
    return f"<p>{text(words)}</p>"


def _endings(result: CompareResult) -> str:
    body = "".join(
        f'<p><i class="{colour}"></i><b>{text(label)}</b> '
        f"{text(summary.ending(result, side) or 'has no outcome')}</p>"
        for colour, label, side in zip(
            ("subject", "reference"), result.labels, result.outcome, strict=True
        )
    )
    which = f" in {result.sides['numbers']['log']}" * bool(result.logs)
    return _fact("endings", f"Endings{which}", body)


def _only_numbers_differ(result: CompareResult) -> bool:
    return result.labels == (result.numbers, result.against) and result.numbers != result.against


def _line(row: dict[str, Any], remark: str = "") -> str:
    """A row with a `where`, and perhaps a `source` and the line that it was `called_from`."""
    caller = row.get("called_from")
    remarks = "; ".join(filter(None, [caller and f"called from {caller}", remark]))
    line = source_line(row["where"], row.get("source", ""))
    return f"<p>{line} <small>{text(remarks)}</small></p>"


def _first_few(lines: list[str]) -> str:
    more = len(lines) - _MAX_LINES
    return "".join(lines[:_MAX_LINES]) + _paragraph(f"and {more} more, below") * (more > 0)


def _lines_to_change(result: CompareResult) -> str:
    """The proved culprits and the floats. Failing those, the best that is known."""
    rows = {line["where"]: line for line in reversed(result.lines)}
    rows |= {line["where"]: line for line in result.lines if line["culprit"]}

    def line_at(where: str, remark: str = "") -> str:
        return _line(rows.get(where, {"where": where}), remark)

    if result.culprits or result.floats:
        lines = [line_at(where) for where in result.culprits]
        lines += (_line(row, "a float that never became fixed point") for row in result.floats)
        heading = f"Line{'s' * (len(lines) > 1)} to change"
        proved = ", proved by experiment" * (not result.floats)
        return _fact("change", heading + proved, _first_few(lines))
    if result.crash and result.crash["where"]:
        error = result.crash["error"].partition("\n")[0][:200]
        return _fact("change", "Line that crashes", line_at(result.crash["where"], error))
    if result.experiments and result.same_outcome is False:
        found = "was found that explains" if result.experiments["ran_out"] else "explains"
        body = _paragraph(f"No small set of lines {found} it.")
    elif result.cause == "chaos":
        body = _paragraph("None: the game is chaotic.")
    elif result.overflows and result.same_outcome is not False:
        return _fact("change", "Line that overflows", line_at(result.overflows[0]["where"]))
    elif result.lines and result.firsts and not result.same_outcome:
        return _fact("change", "Likeliest line, not proved", _line(result.lines[0]))
    elif not _only_numbers_differ(result):
        return ""
    elif result.same_outcome or not result.firsts:
        body = _paragraph("None.")
    else:
        body = _paragraph("Not known: only a traced fixed-point run shows that.")
    return _fact("change", "Line to change", body)


def _format(result: CompareResult) -> str:
    if result.sweep is not None:
        name = f"<p><b>{text(result.smallest_format)}</b></p>" * bool(result.smallest_format)
        body = f"{name}<small>{text(summary.sweep_conclusion(result))}</small>"
    elif not _only_numbers_differ(result):
        return ""
    else:
        step = _before_a_sweep(result)
        start = f"{step}, then add" if step else "Add"
        body = f"<p>{text(start)} <code>--sweep</code> to find it.</p>"
    return _fact("format", "Format that would do", body)


def _before_a_sweep(result: CompareResult) -> str | None:
    """What stops a sweep from naming a format. A jar needs no outcome: its last picture will do."""
    if any(crash["side"] == "against" for crash in result.crashes):
        return f"Fix the crash in {result.against}"
    if result.floats:
        return "Convert the floats"
    return "Name an outcome" if result.passes is None and result.against != JAVA else None


def milestone_buttons(result: CompareResult) -> str:
    """A card for each kind of first difference, and for the lasting one. Each shows its frame."""
    milestones, cards = summary.milestones(result), ""
    for kind in dict.fromkeys([*DIFFERENCE_KINDS, *milestones]):
        name = "Outcomes diverge for good" if kind == "divergence" else f"First differing {kind}"
        if kind not in milestones:
            cards += f"<button disabled><small>{name}</small><b>none</b></button>"
            continue
        frame, words = milestones[kind]["frame"], summary.describe_first(result, kind)
        cards += (
            f'<button id="first-{kind}" data-frame="{frame}"><small>{name}</small>'
            f"<b>frame {frame}</b><span>{text(words)}</span></button>"
        )
    return cards
