"""One frame of both runs, as the page's script shows it."""

import base64
from functools import cached_property
from typing import Any

import numpy as np

from midp.comparison.differences import Comparison
from midp.comparison.reports.animation import diff_picture
from midp.comparison.summary import format_value
from midp.comparison.values import equal, error_of, paired
from midp.export.png import encode_png
from midp.util.text import visible

_MAX_VALUES = 16


class Snapshot:
    """The frame that the runs have just made. It is cheap to take, and costly to encode."""

    def __init__(self, number: int, comparison: Comparison, raw: bool) -> None:
        self.number = number
        self._pictures = [picture.copy() for picture in comparison.pictures()]
        self._sides = [
            (run.outcome, run.values, run.fixed_values if raw else {}) for run in comparison.runs
        ]

    @cached_property
    def encoded(self) -> dict[str, Any]:
        """The frame as JSON, with three base64 PNGs. Reading this frees the pixels and values."""
        subject, reference = self._pictures
        pictures = subject, reference, diff_picture(subject, reference)
        values, left_out = self._value_rows()
        del self._pictures, self._sides
        return {
            "number": self.number,
            "pictures": [base64.b64encode(encode_png(it, 6)).decode() for it in pictures],
            "pixels": int(np.count_nonzero(subject != reference)),
            "values": values,
            "more": left_out,
        }

    def _value_rows(self) -> tuple[list[dict[str, Any]], int]:
        """A row for each value, the outcome's first, and how many were left out for lack of room.

        Of too many values those that differ most are chosen, but they stay in the game's order.
        """
        outcomes, values, fixed = zip(*self._sides, strict=True)
        outcome = outcomes[0] | outcomes[1]
        rows = paired(outcomes[0] | values[0], outcomes[1] | values[1])
        rows.sort(key=lambda row: row[0] not in outcome)
        ranked = sorted(rows, key=lambda row: (row[0] not in outcome, -_difference(*row[1:])))
        chosen = {name for name, _, _ in ranked[:_MAX_VALUES]}
        shown = []
        for name, subject, reference in rows:
            if name in chosen:
                row: dict[str, Any] = {"cells": _cells(name, subject, reference)}
                if name in outcome:
                    row["outcome"] = True
                if any(name in it for it in fixed):  # as text: JavaScript would round 64 bits
                    row["raw"] = [str(it[name].raw) if name in it else "" for it in fixed]
                shown.append(row)
        return shown, len(rows) - len(shown)


def _difference(subject: Any, reference: Any) -> float:
    """The size of an error. A difference that has none, as between strings, is the largest."""
    error = error_of(subject, reference)
    return 0 if equal(subject, reference) else np.inf if error is None else abs(error)


def _cells(name: str, subject: Any, reference: Any) -> list[str]:
    error = error_of(subject, reference)
    text = "" if equal(subject, reference) else "differs" if error is None else f"{error:+.4g}"
    return [visible(it) for it in (name, format_value(subject), format_value(reference), text)]
