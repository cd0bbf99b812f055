"""Thread and Runnable. Scheduling itself is in `runtime/scheduler.py`."""

from midp.errors import IllegalArgumentException
from midp.jvm.library.java.members import constant_method, java_getter
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import invoke, step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.objects import Object, java_error
from midp.jvm.runtime.threads import VmThread
from midp.phone.engine import Fix

java_interface("java/lang/Runnable", "void run()")


class _ThreadNumbering:
    """Counts the threads that were given no name, which become "Thread-0" and so on."""

    next_number = 0


@java_class("java/lang/Thread", implements="Runnable")
class Thread(Object):
    """`vm_thread` is the scheduler's record of the thread, or None until it is started."""

    __slots__ = ("name", "priority", "target", "vm_thread")

    MIN_PRIORITY, NORM_PRIORITY, MAX_PRIORITY = 1, 5, 10

    @java("new()", "new(Runnable?)", "new(Runnable?, String)")
    def __init__(self, target: Object | None = None, name: str | None = None) -> None:
        if name is None:
            numbering = vm().singleton(_ThreadNumbering)
            name = f"Thread-{numbering.next_number}"
            numbering.next_number += 1
        self.target, self.name, self.priority = target, name, vm().scheduler.current.priority
        self.vm_thread: VmThread | None = None

    @java("new(String)")
    def with_name(self, name: str) -> None:
        Thread.__init__(self, None, name)

    @staticmethod
    @java("static Thread currentThread()")
    def current_thread() -> Object:
        vm_thread = vm().scheduler.current
        if vm_thread.java_thread is None:
            thread = vm_thread.java_thread = Thread(None, vm_thread.name)
            thread.vm_thread = vm_thread
        return vm_thread.java_thread

    @staticmethod
    @java("static int activeCount()")
    def active_count() -> int:
        return len(vm().scheduler.threads)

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
        if self.vm_thread:
            raise java_error("java/lang/IllegalThreadStateException")
        run = step(self, "void run()")
        self.vm_thread = vm().scheduler.start(VmThread(self.name, run, java_thread=self))
        self.set_priority(self.priority)
        vm().scheduler.extend_slice()

    @java("void run()")
    def run(self, depth: int) -> None:
        if self.target:
            invoke(self.target, "void run()", depth=depth)

    @java("boolean isAlive()")
    def is_alive(self) -> bool:
        return bool(self.vm_thread and self.vm_thread.alive)

    @java("void join()")
    def join(self) -> None:
        if self.vm_thread and self.vm_thread.alive:
            vm().scheduler.join(self.vm_thread)

    @java("void interrupt()")
    def interrupt(self) -> None:
        if self.vm_thread:
            vm().scheduler.interrupt(self.vm_thread)

    check_access = constant_method("void checkAccess()")
    get_name = java_getter("String getName()", "name")
    get_priority = java_getter("int getPriority()", "priority")

    @java("void setPriority(int)")
    def set_priority(self, priority: int) -> None:
        if not self.MIN_PRIORITY <= priority <= self.MAX_PRIORITY:
            raise IllegalArgumentException(f"a priority is 1 to 10, not {priority}")
        self.priority = priority
        if self.vm_thread and vm().device.has(Fix.THREAD_PRIORITY):
            self.vm_thread.priority = priority

    @java("String toString()")
    def to_string(self) -> str:
        return f"Thread[{self.name},{self.priority}]"
