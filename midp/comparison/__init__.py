"""Running a game twice, to find when, where and why the runs diverge.

The runs usually differ in their number system, but may differ in game, phone or log. The run in
`--numbers` is called the subject, and the run in `--against` the reference. An error is always
subject minus reference. An ulp (unit in the last place) is the distance between two neighbouring
numbers of a system: 1/256 in Q24.8.

Start reading at `driver`, which calls the rest:

- What to run: `sides` and `logs`.
- When: `trial`, `lockstep`, `runs`, `differences`, `values` and `collision_log` compare frames.
- Where: `shadows`, `physics_tracing` and `trace` attribute errors to the lines that
  `source_location` and `jar_location` find. `leaks` finds the floats that are left in a game.
- Why: `culprits` proves which lines change the outcome, `control` and `perturb` test the game for
  chaos, and `verdict` names the cause.
- Which format is enough: `sweep`.
- Output: `result`, `summary` and `reports`.
"""

from midp.comparison.driver import compare
from midp.comparison.result import CompareResult

__all__ = ["CompareResult", "compare"]
