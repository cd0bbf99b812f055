"""A fixed-point system that counts its overflows, without the cost of tracing."""

from typing import Any

from midp.arithmetic import Fixed, FixedSystem
from midp.arithmetic.system import OutOfRange


class OverflowCountingSystem(FixedSystem):
    """A private copy of a format. A constant that is out of range counts as an overflow."""

    overflows = 0

    def overflowed(self, count: int = 1) -> None:
        self.overflows += count

    def __call__(self, value: Any = 0) -> Fixed:
        try:
            return super().__call__(value)
        except OutOfRange:  # which ends a Python game, but only saturates in a jar
            self.overflowed()
            raise
