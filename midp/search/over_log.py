"""`midp search`: a search whose steps are frames of an input log."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from midp.emulator import Emulator, GameSource, runner_of
from midp.errors import InputError, quoted
from midp.headless import Progress, chosen_input
from midp.replay import MAX_FRAMES, Log, whole_number
from midp.search.candidates import all_values, fitting, values_at
from midp.search.conditions import read_condition
from midp.util import interrupts
from midp.util.files import StrPath
from midp.util.notices import notice
from midp.util.results import Result

EXAMPLE = "12 at frame 300, and larger at frame 400"
_CLUE = re.compile(
    r"""[\s,;]*(?:and\b\s*)?(?:then\b\s*)?("[^"]*"|'[^']*'|\S.*?)"""
    r"\s*(?:\s(?:at|in|on)\s|@)\s*(?:frame\s*)?([0-9]+(?:,[0-9]{3}(?!\s*(?:at|in|on)\b))*)[\s,;.]*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class SearchResult(Result):
    """What `search_log` returns."""

    steps: list[dict[str, Any]]
    """For each clue, earliest first: its `frame`, `condition`, and how many paths are `left`."""
    matches: dict[str, list[Any]]
    """The paths that fit every clue, each with its value at each step."""


class _Clue(NamedTuple):
    frame: int
    condition: str


def _read_clues(text: str) -> list[_Clue]:
    clues, at = [], 0
    while text[at:].strip():
        match = _CLUE.match(text, at)
        if not match:
            raise InputError(f"{quoted(text[at:].strip())} names no frame: write as in {EXAMPLE!r}")
        frame = whole_number(match[2].replace(",", ""), 0, MAX_FRAMES - 1, "the frame")
        read_condition(match[1])  # so that a mistake is reported before the game runs
        clues.append(_Clue(frame, match[1]))
        at = match.end()
    clues.sort(key=lambda clue: clue.frame)
    if clues and read_condition(clues[0].condition).is_relative:
        raise InputError(
            f"{quoted(clues[0].condition)} needs an earlier frame to compare with: "
            f"begin with a value or 'anything', as in 'anything at {clues[0].frame // 2}'"
        )
    return clues


@interrupts.deferred()
def search_log(
    game: GameSource,
    clues: str = "",
    *,
    input: Log | StrPath | None = None,
    demo: bool = False,
    progress: Progress | None = None,
    **options: Any,
) -> SearchResult:
    """Play a log, and find the values that fit `clues`: "12 at frame 300, larger at frame 400".

    A frame's values are those with which it ends. With no clues, every value of the last frame
    is listed. The other arguments are as for `midp.run`.
    """
    wanted, log = _read_clues(clues), chosen_input(game, input, demo)
    with Emulator(game, input=log, **options) as emulator:
        last = max(runner_of(emulator).length() - 1, 0)
        wanted = wanted or [_Clue(last, "anything")]
        if log and wanted[-1].frame > last:
            notice(f"{log.name} ends with frame {last}, so the game runs on with no input")
        history: list[dict[str, Any]] = []  # the values that were left after each clue
        for frame, condition in wanted:
            while emulator.frame <= frame:
                emulator.step()
                if progress:
                    progress(emulator.frame, wanted[-1].frame + 1)
                interrupts.check()
            now = values_at(emulator, history[-1]) if history else all_values(emulator)
            history.append(fitting(history[-1] if history else now, now, condition))
    steps = [clue._asdict() | {"left": len(it)} for clue, it in zip(wanted, history, strict=True)]
    return SearchResult(steps, {path: [it[path] for it in history] for path in history[-1]})
