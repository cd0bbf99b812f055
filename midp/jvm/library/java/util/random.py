"""java.util.Random."""

from midp import arithmetic
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object

_METHODS = """
    void setSeed(long)
    int nextInt()
    int nextInt(int)
    long nextLong()
    float nextFloat()
    double nextDouble()
    boolean nextBoolean()
"""


class _Seeds(arithmetic.Random):
    def __init__(self) -> None:
        super().__init__(vm().device.seed)


class _Overridable(arithmetic.Random):
    """For a game's subclass, whose own `next` must feed the other methods."""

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
            seed = vm().singleton(_Seeds).nextLong() ^ vm().clock_ms
        self.peer = _Overridable(seed, self) if self.from_jar else arithmetic.Random(seed)

    @java("protected int next(int)")
    def next(self, bits: int) -> int:
        return arithmetic.Random.next(self.peer, bits)
