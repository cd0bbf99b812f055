"""Timer and TimerTask."""

from functools import partial

from midp.errors import IllegalArgumentException, IllegalStateException
from midp.jvm.library.java.lang.thread import Thread
from midp.jvm.library.java.members import java_getter
from midp.jvm.library.java.util.dates import Date
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import sequence, step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.numbers import wrap64
from midp.jvm.runtime.objects import Object
from midp.jvm.runtime.threads import VmThread
from midp.phone.engine import Fix


@java_class("java/util/TimerTask", implements="Runnable", abstract=True, declares="void run()")
class TimerTask(Object):
    """`used` is set once the task is scheduled or cancelled, and `pending` while it is to run."""

    __slots__ = ("due_ms", "fixed_rate", "last_due_ms", "pending", "period_ms", "used")

    @java("protected new()")
    def __init__(self) -> None:
        self.used = self.pending = self.fixed_rate = False
        self.due_ms = self.last_due_ms = self.period_ms = 0

    @java("boolean cancel()")
    def cancel(self) -> bool:
        was_pending, self.pending, self.used = self.pending, False, True
        return was_pending

    scheduled_execution_time = java_getter("long scheduledExecutionTime()", "last_due_ms")


@java_class("java/util/Timer", work=costs.TIMER_CALL)
class Timer(Object):
    """A timer has a thread only while it has tasks, as games make many and never cancel them."""

    __slots__ = ("cancelled", "idle", "java_thread", "running", "tasks", "vm_thread")

    @java("new()")
    def __init__(self) -> None:
        self.tasks: list[TimerTask] = []
        self.vm_thread: VmThread | None = None
        self.java_thread: Object | None = None  # what its tasks have had from `currentThread`
        self.running: TimerTask | None = None
        self.cancelled = self.idle = False

    @java(
        *("void schedule(TimerTask, long)", "void schedule(TimerTask, long, long)"),
        *("void schedule(TimerTask, Date)", "void schedule(TimerTask, Date, long)"),
    )
    def schedule(self, task: TimerTask, when: int | Date, period_ms: int | None = None) -> None:
        if (when if isinstance(when, int) else when.ms) < 0:
            raise IllegalArgumentException("Negative delay.")
        due_ms = vm().clock_ms + when if isinstance(when, int) else when.ms
        if wrap64(due_ms) < 0 and vm().device.has(Fix.CLDC_DETAILS):
            raise IllegalArgumentException("Illegal execution time.")
        if period_ms is not None and period_ms <= 0:
            raise IllegalArgumentException("Non-positive period.")
        if self.cancelled:
            raise IllegalStateException("Timer already cancelled.")
        if task.used:
            raise IllegalStateException("Task already scheduled or cancelled")
        if not self.vm_thread:
            self._start_thread()
        task.used = task.pending = True
        task.due_ms = due_ms
        task.period_ms = period_ms or 0
        self.tasks.append(task)
        self._wake()

    @java(
        "void scheduleAtFixedRate(TimerTask, long, long)",
        "void scheduleAtFixedRate(TimerTask, Date, long)",
    )
    def schedule_at_fixed_rate(self, task: TimerTask, when: int | Date, period_ms: int) -> None:
        self.schedule(task, when, period_ms)
        task.fixed_rate = True

    @java("void cancel()")
    def cancel(self) -> None:
        self.cancelled, self.tasks = True, []
        self._wake()

    def _start_thread(self) -> None:
        """The thread ends whenever no task is left. Each new one keeps the same Java Thread."""
        self.vm_thread = vm().scheduler.start(VmThread("Timer", self._run_next, repeats=True))
        if isinstance(self.java_thread, Thread):
            self.vm_thread.java_thread = self.java_thread
            self.java_thread.vm_thread = self.vm_thread
            self.java_thread.set_priority(self.java_thread.priority)
        vm().scheduler.extend_slice()

    def _wake(self) -> None:
        """Wake the timer's thread if it is waiting, so that it sees a change to the tasks."""
        if self.vm_thread and self.idle:
            vm().scheduler.wake(self.vm_thread)

    def _run_next(self) -> None:
        """One pass of the timer's thread: run the earliest task, wait until it is due, or end."""
        scheduler, now = vm().scheduler, vm().clock_ms
        if self.running:  # The task threw. As on a phone, it ends and the timer goes on.
            self.running.pending = False
        self.running, self.idle = None, False
        scheduler.spend(costs.TIMER_TASK_CHECKED * len(self.tasks))
        self.tasks = [task for task in self.tasks if task.pending]
        if not self.tasks:
            if vm().device.has(Fix.CLDC_DETAILS):
                self.java_thread = scheduler.current.java_thread
            self.vm_thread = scheduler.current.task = None
            return None
        task = min(self.tasks, key=lambda task: task.due_ms)
        if task.due_ms > now:
            self.idle = True
            scheduler.sleep_count += 1
            return scheduler.block(task.due_ms - now)
        self.running, task.last_due_ms, task.pending = task, task.due_ms, task.period_ms > 0
        task.due_ms = (task.due_ms if task.fixed_rate else now) + task.period_ms
        sequence(step(task, "void run()"), partial(setattr, self, "running", None))
        return None
