"""How one phone's `weights` scale the figures in `costs`.

Those figures are for `generic`, which has no weights. On a handset, work is of three kinds:

- Java code, in the jar or in the library, takes a fixed number of bytecodes.
- Copying and scanning memory follow the `copy` weight.
- Native code, which draws, decodes and switches threads, takes a fixed time, set by `draw_us`.
  A phone with a compiler runs Java a hundred times faster than one without, but not native code.
"""

from __future__ import annotations

from typing import NamedTuple

from midp.jvm.analysis.flow import WorkWeights
from midp.jvm.formats.classfile import MemberRef
from midp.jvm.runtime import costs
from midp.phone import Profile

_GENERIC_BYTECODES = WorkWeights(
    costs.INVOKE, costs.NEW, costs.CATCH, costs.LEAST_BLOCK, costs.CARRY_LIMIT
)
_SYSTEM_CLASSES = frozenset(
    {f"java/lang/{name}" for name in ("Class", "System", "Thread", "Throwable")}
    | {f"java/util/{name}" for name in ("Calendar", "Date", "Timer", "TimerTask")}
    | {"java/io/PrintStream"}
)
"""The classes of `java` whose costly methods are native, or end in a native call."""
_FLOAT_OPERATIONS = {
    **dict.fromkeys(("sin", "cos", "tan"), costs.TRIGONOMETRY_FLOAT_OPERATIONS),
    **dict.fromkeys(("asin", "acos", "atan", "atan2"), costs.TRIGONOMETRY_FLOAT_OPERATIONS),
    **dict.fromkeys(("floor", "ceil", "toRadians", "toDegrees"), costs.ROUNDING_FLOAT_OPERATIONS),
    "sqrt": costs.SQUARE_ROOT_FLOAT_OPERATIONS,
}
_TRIVIAL_METHODS = frozenset({"abs", "min", "max", "length", "charAt", "size", "isEmpty"})


class Rates(NamedTuple):
    """A phone's factors. The defaults are those of a phone without weights."""

    weighted: bool = False
    bytecodes: WorkWeights = _GENERIC_BYTECODES
    copy: int = 1
    """The factor for allocating, copying and scanning, where those are charged by size."""
    native: int = 1
    """The factor for native code."""
    pace: int = 1
    """How many times faster than `generic` it runs Java code, and at least 1."""

    @classmethod
    def of(cls, profile: Profile) -> Rates:
        weights, speed = profile.weights, profile.speed
        if weights is None:
            return cls()
        native = max(round(speed * weights.draw_us / (1000 * costs.DRAW)), 1)
        bytecodes = _GENERIC_BYTECODES._replace(
            catch=costs.CATCH * native,
            least_block=1,
            array=weights.array,
            divide=weights.divide,
            long_divide=weights.long_divide,
            floating=weights.floating,
            idle_loop=speed // costs.IDLE_LOOPS_PER_MS,
            charges_before_loops=True,
        )
        return cls(True, bytecodes, weights.copy, native, max(speed // costs.GENERIC_SPEED, 1))

    def library_work(self, method: MemberRef, figure: int) -> int:
        """The work of calling a library method, on top of INVOKE. `figure` is that on `generic`."""
        if not self.weighted:
            return figure
        owner, name = method.owner, method.name
        if name == "gc":
            return 0  # It charges as it runs, so that the clock moves between two readings.
        if not owner.startswith("java/") or (figure and owner in _SYSTEM_CLASSES):
            return max(figure, costs.LEAST_NATIVE_CALL) * self.native
        if owner == "java/lang/Math" and name in _FLOAT_OPERATIONS:
            return _FLOAT_OPERATIONS[name] * self.bytecodes.floating
        if name in _TRIVIAL_METHODS or (owner, name) == ("java/lang/Object", "<init>"):
            return figure
        return max(figure, costs.LEAST_JAVA_CALL)
