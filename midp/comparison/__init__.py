"""Running one input log under two number systems, to find when, where and why the runs diverge.

The run in `--numbers` is called the subject, and the run in `--against` the reference. An error is
always subject minus reference. An ulp (unit in the last place) is the distance between two
neighbouring numbers of a system: 1/256 in Q24.8.

Start reading at `lockstep`, which drives the rest:

- When: `runs`, `differences`, `values` and `collision_log` compare the runs frame by frame.
- Where: `shadows`, `physics_tracing` and `trace` attribute errors to lines of the game.
- Why: `control` and `perturb` test the game for chaos, and `verdict` names the cause.
- Which format is enough: `sweep`.
- Output: `result`, `summary` and `reports`.
"""

from midp.comparison.lockstep import compare
from midp.comparison.result import CompareResult

__all__ = ["CompareResult", "compare"]
