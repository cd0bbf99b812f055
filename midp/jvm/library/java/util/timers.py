"""Timer and TimerTask."""

from functools import partial

from midp.errors import IllegalArgumentException, IllegalStateException
from midp.jvm.library.java.util.dates import Date
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import sequence, step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object
from midp.jvm.runtime.scheduler import VmThread


@java_class("java/util/TimerTask", implements="Runnable", abstract=True, declares="void run()")
class TimerTask(Object):
    __slots__ = ("due_ms", "fixed_rate", "last_due_ms", "pending", "period_ms", "used")

    @java("protected new()")
    def __init__(self) -> None:
        self.used = self.pending = self.fixed_rate = False
        self.due_ms = self.last_due_ms = self.period_ms = 0

    @java("boolean cancel()")
    def cancel(self) -> bool:
        was_pending, self.pending, self.used = self.pending, False, True
        return was_pending

    @java("long scheduledExecutionTime()")
    def scheduled_time(self) -> int:
        return self.last_due_ms


@java_class("java/util/Timer", work=costs.TIMER_CALL)
class Timer(Object):
    """It has a thread only while it has tasks: games make timers freely and never cancel them."""

    __slots__ = ("cancelled", "idle", "running", "strand", "tasks")

    @java("new()")
    def __init__(self) -> None:
        self.tasks: list[TimerTask] = []
        self.strand: VmThread | None = None
        self.running: TimerTask | None = None
        self.cancelled = self.idle = False

    @java(
        *("void schedule(TimerTask, long)", "void schedule(TimerTask, long, long)"),
        *("void schedule(TimerTask, Date)", "void schedule(TimerTask, Date, long)"),
    )
    def schedule(self, task: TimerTask, when: int | Date, period_ms: int | None = None) -> None:
        if (when if isinstance(when, int) else when.ms) < 0:
            raise IllegalArgumentException("Negative delay.")
        if period_ms is not None and period_ms <= 0:
            raise IllegalArgumentException("Non-positive period.")
        if self.cancelled:
            raise IllegalStateException("Timer already cancelled.")
        if task.used:
            raise IllegalStateException("Task already scheduled or cancelled")
        if not self.strand:
            self.strand = vm().scheduler.start(VmThread("Timer", self._next, repeats=True))
            vm().scheduler.hold_turn()
        task.used = task.pending = True
        task.due_ms = vm().clock_ms + when if isinstance(when, int) else when.ms
        task.period_ms = period_ms or 0
        self.tasks.append(task)
        self._reconsider()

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
        self._reconsider()

    def _reconsider(self) -> None:
        if self.strand and self.idle:
            vm().scheduler.wake(self.strand)

    def _next(self) -> None:
        scheduler, now = vm().scheduler, vm().clock_ms
        if self.running:  # It threw. That ends the task, but on a phone not the timer.
            self.running.pending = False
        self.running, self.idle = None, False
        scheduler.spend(costs.TIMER_TASK_CHECKED * len(self.tasks))
        self.tasks = [task for task in self.tasks if task.pending]
        if not self.tasks:
            self.strand = scheduler.current.task = None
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
