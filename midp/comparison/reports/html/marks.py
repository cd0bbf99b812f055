"""The frames that the page names, on its scrubber and its plots."""

from typing import NamedTuple

from midp.comparison import summary
from midp.comparison.result import CompareResult

_MAX_CRASHES = 3  # A jar may have a hundred. Each still has a button, in its own section.


class Mark(NamedTuple):
    frame: int
    kind: str  # its class in the style sheet
    name: str

    @property
    def label(self) -> str:
        return f"{self.name} {self.frame}"


def named_frames(result: CompareResult) -> list[Mark]:
    """The first differences, the lasting divergence and the first crashes, earliest first."""
    crashes = list(dict.fromkeys(crash["frame"] for crash in result.crashes))[:_MAX_CRASHES]
    marks = [
        Mark(first["frame"], kind, "for good" if kind == "divergence" else kind)
        for kind, first in summary.milestones(result).items()
        if kind not in ("outcome", "divergence") or first["frame"] not in crashes
    ]
    marks += (Mark(frame, "crash", "crash") for frame in crashes)
    return sorted(marks, key=lambda mark: mark.frame)


def opening_frame(result: CompareResult) -> int:
    """The frame to show first: a crash, the lasting divergence or the most serious difference."""
    firsts = (result.firsts.get(kind) for kind in ("outcome", "collision", "pixel", "value"))
    found = next(filter(None, [result.crash, result.divergence, *firsts]), None)
    return int(found["frame"]) if found else 0
