"""java.util.Random, which forwards to the generator that Python games use."""

from midp import arithmetic
from midp.jvm.library.java.members import is_overridden
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object
from midp.phone.engine import Fix

_METHODS = """
    void setSeed(long)
    int nextInt()
    int nextInt(int)
    long nextLong()
    float nextFloat()
    double nextDouble()
    boolean nextBoolean()
"""


class _SeedSource(arithmetic.Random):
    """Supplies a seed for each `new Random()`, starting from the run's own seed."""

    def __init__(self) -> None:
        super().__init__(vm().device.seed)


class _SubclassGenerator(arithmetic.Random):
    """The generator for a jar's subclass of Random, which may override `next`."""

    def __init__(self, seed: int, owner: Object) -> None:
        super().__init__(seed)
        self.owner = owner

    def next(self, bits: int) -> int:
        vm().scheduler.spend(costs.RANDOM_CALLBACK)
        return int(call(self.owner, "int next(int)", bits))


@java_class("java/util/Random", forwards=_METHODS, work=costs.RANDOM_CALL)
class Random(Object):
    __slots__ = ("peer",)

    @java("new()", "new(long)")
    def __init__(self, seed: int | None = None) -> None:
        if seed is None:
            seed = vm().singleton(_SeedSource).nextLong() ^ vm().clock_ms
        self.peer = _SubclassGenerator(seed, self) if self.from_jar else arithmetic.Random(seed)
        if is_overridden(self, "setSeed", "(J)V") and vm().device.has(Fix.CLDC_DETAILS):
            call(self, "void setSeed(long)", seed)

    @java("protected int next(int)")
    def next(self, bits: int) -> int:
        return arithmetic.Random.next(self.peer, bits)
