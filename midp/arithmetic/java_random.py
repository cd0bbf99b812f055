"""java.util.Random: the 48-bit linear congruential generator that Java specifies."""

from operator import index

from midp.arithmetic.integers import i64
from midp.errors import IllegalArgumentException

MULTIPLIER = 0x5DEECE66D
INCREMENT = 0xB
STATE_MASK = (1 << 48) - 1
STATE_ATTRIBUTE = "_state"  # for machine code that advances a generator itself
_INT_MAX = 0x7FFF_FFFF


class Random:
    """`java.util.Random`. The same seed gives the same numbers as on any Java phone.

    Java seeds from the clock when given no seed. Here the default seed is 0, so that runs repeat.
    """

    def __init__(self, seed: int = 0) -> None:
        self.setSeed(seed)

    def setSeed(self, seed: int) -> None:
        """Restart the sequence from `seed`. Only its low 48 bits count."""
        self._state = (index(seed) ^ MULTIPLIER) & STATE_MASK

    def next(self, bits: int) -> int:
        """Advance the generator, and return the top `bits` (1 to 32) of its state as a Java int."""
        self._state = state = (self._state * MULTIPLIER + INCREMENT) & STATE_MASK
        value = (state >> ((48 - bits) & 63)) & 0xFFFF_FFFF
        return value if value <= _INT_MAX else value - (1 << 32)

    def nextInt(self, n: int | None = None) -> int:
        """An int from 0 up to but not including `n`; without `n`, any signed 32-bit int.

        Raises IllegalArgumentException unless `n` is from 1 to 2**31 - 1.
        """
        if n is None:
            return self.next(32)
        n = index(n)
        if not 0 < n <= _INT_MAX:
            raise IllegalArgumentException(f"nextInt needs a bound of 1 to {_INT_MAX}, not {n}")
        if n & -n == n:
            return (n * self.next(31)) >> 31
        while True:
            bits = self.next(31)
            value = bits % n
            # The last, incomplete run of n values would favour small results: draw again.
            if bits - value + n - 1 <= _INT_MAX:
                return value

    def nextLong(self) -> int:
        """A signed 64-bit int."""
        return i64((self.next(32) << 32) + self.next(32))

    def nextBoolean(self) -> bool:
        """True or False, with equal probability."""
        return self.next(1) != 0

    def nextFloat(self) -> float:
        """A float in [0, 1) that is a multiple of 2**-24.

        Floats do not mix with fixed point, so in a game write `num(Fraction(nextInt(256), 256))`.
        """
        return self.next(24) / (1 << 24)

    def nextDouble(self) -> float:
        """A float in [0, 1) that is a multiple of 2**-53."""
        return ((self.next(26) << 27) + self.next(27)) / (1 << 53)
