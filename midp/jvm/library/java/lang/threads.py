"""java.lang.Thread."""

from midp.errors import IllegalArgumentException
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import invoke, step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object, java_error
from midp.jvm.runtime.scheduler import VmThread


class _Numbering:
    unnamed = 0


@java_class("java/lang/Thread", implements="Runnable")
class Thread(Object):
    __slots__ = ("name", "priority", "strand", "target")

    MIN_PRIORITY, NORM_PRIORITY, MAX_PRIORITY = 1, 5, 10

    @java("new()", "new(Runnable?)", "new(Runnable?, String)")
    def __init__(self, target: Object | None = None, name: str | None = None) -> None:
        if name is None:
            numbering = vm().singleton(_Numbering)
            name = f"Thread-{numbering.unnamed}"
            numbering.unnamed += 1
        self.target, self.name, self.priority = target, name, self.NORM_PRIORITY
        self.strand: VmThread | None = None

    @java("new(String)")
    def named(self, name: str) -> None:
        Thread.__init__(self, None, name)

    @staticmethod
    @java("static Thread currentThread()")
    def current() -> Object:
        strand = vm().scheduler.current
        if strand.thread is None:
            thread = strand.thread = Thread(None, strand.name)
            thread.strand = strand
        return strand.thread

    @staticmethod
    @java("static int activeCount()")
    def active_count() -> int:
        return len(vm().scheduler.strands)

    @staticmethod
    @java("static void sleep(long)")
    def sleep(ms: int) -> None:
        if ms < 0:
            raise IllegalArgumentException("timeout value is negative")
        return vm().scheduler.sleep(ms)

    @staticmethod
    @java("static void yield()")
    def yield_() -> None:
        return vm().scheduler.yield_()

    @java("void start()", work=costs.THREAD_START)
    def start(self) -> None:
        if self.strand:
            raise java_error("java/lang/IllegalThreadStateException")
        self.strand = vm().scheduler.start(
            VmThread(self.name, step(self, "void run()"), thread=self)
        )
        vm().scheduler.hold_turn()

    @java("void run()")
    def run(self, depth: int) -> None:
        if self.target:
            invoke(self.target, "void run()", depth=depth)

    @java("boolean isAlive()")
    def is_alive(self) -> bool:
        return bool(self.strand and self.strand.alive)

    @java("void join()")
    def join(self) -> None:
        if self.strand and self.strand.alive:
            vm().scheduler.join(self.strand)

    @java("void interrupt()")
    def interrupt(self) -> None:
        if self.strand:
            vm().scheduler.interrupt(self.strand)

    @java("String getName()")
    def get_name(self) -> str:
        return self.name

    @java("int getPriority()")
    def get_priority(self) -> int:
        return self.priority

    @java("void setPriority(int)")
    def set_priority(self, priority: int) -> None:
        if not self.MIN_PRIORITY <= priority <= self.MAX_PRIORITY:
            raise IllegalArgumentException(f"a priority is 1 to 10, not {priority}")
        self.priority = priority

    @java("String toString()")
    def to_string(self) -> str:
        return f"Thread[{self.name},{self.priority}]"
