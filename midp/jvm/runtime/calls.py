"""How library code calls Java.

A save state holds no Python frames. So a library method may block, or call Java code that may run
for long, only in tail position: as the last thing that it does. To do more afterwards, it runs a
`sequence` of steps. For a short callback in the middle of a method, such as `equals`, use `call`.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import Object, String, java_error
from midp.jvm.runtime.signatures import selector

Step = Callable[[], Any]
"""An action to run later. It must be picklable: a function, a bound method, or a partial of one."""

LIBRARY_DEPTH = 8  # what a call through the library counts towards the depth limit
_LEAST_ROOM = 50
"""The stack depth that is left for a non-resumable call, however deeply it is nested."""
_DEPTH_PER_NESTING, LEAST_NESTING = 40, 3
"""Non-resumable calls may nest `depth_limit // 40` deep, which is normally 100, but at least 3."""


class Steps(NamedTuple):
    """The state of a `sequence`. `todo` holds the remaining steps, last first."""

    todo: list[Step]
    cleanup: Step | None
    report_errors: bool


def sequence(*steps: Step, cleanup: Step | None = None, report_errors: bool = False) -> Any:
    """Run the steps in order, and return the last one's result.

    `cleanup` runs at the end, even after an exception, and must not block. With `report_errors`, an
    exception is reported as uncaught instead of being passed on.
    """
    return run_steps(Steps([*reversed(steps)], cleanup, report_errors), None, None)


def run_steps(steps: Steps, result: Any, error: Exception | None) -> Any:
    """Continue after a step that gave `result` or `error`. A save state reads the local `steps`."""
    try:
        while steps.todo and not error:
            result = steps.todo.pop()()
    except Exception as raised:
        error = vm().exceptions.to_thrown(raised)
    if steps.cleanup:
        steps.cleanup()
    if error and not steps.report_errors:
        raise error
    if error:
        vm().report(error)
    return result


def invoke(receiver: Object, signature: str, *arguments: Any, depth: int = 0) -> Any:
    """Call a virtual method with Java values. It must be in tail position."""
    return getattr(receiver, selector(signature))(callee_depth(depth), *arguments)


def step(receiver: Object, signature: str, *arguments: Any) -> Step:
    """The step that invokes a virtual method."""
    return partial(invoke, receiver, signature, *arguments)


def callee_depth(depth: int) -> int:
    """The depth to pass to a method that the library calls. Raises StackOverflowError."""
    if depth > vm().scheduler.depth_limit:
        raise java_error("java/lang/StackOverflowError")
    return depth + LIBRARY_DEPTH


def call(receiver: Object, signature: str, *arguments: Any) -> Any:
    """Call a virtual method from anywhere, by `call_non_resumable`. It should return quickly."""
    return call_non_resumable(getattr(receiver, selector(signature)), *arguments)


def call_non_resumable(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call translated code from a Python frame that a save state cannot hold.

    The thread may overrun its time slice meanwhile. If it is parked anyway, it cannot be captured:
    a save state then holds the last capture, and the input to replay from it.
    """
    scheduler = vm().scheduler
    thread, limit = scheduler.current, scheduler.depth_limit
    level = thread.non_resumable_calls
    if level >= LEAST_NESTING and level >= limit // _DEPTH_PER_NESTING:
        raise java_error("java/lang/StackOverflowError")
    thread.non_resumable_calls = level + 1
    try:
        # `meter`, inlined, since searching a collection makes many of these calls.
        scheduler.allowance.left -= costs.HOST_WORK_PER_CALLBACK
        if scheduler.allowance.left < 0:
            scheduler.meter(0)
            if scheduler.allowance.overdrawn:  # Library code that calls only itself never polls.
                scheduler.preempt()
        # The caller's depth is unknown here, so each level gets half the room of the one before.
        room = limit >> level + 1
        return function(limit - (room if room > _LEAST_ROOM else _LEAST_ROOM), *arguments)
    finally:
        thread.non_resumable_calls = level


def raise_unless_io_error(error: Exception) -> None:
    """For an `except` clause that, in Java's terms, catches only IOException."""
    thrown = vm().exceptions.to_thrown(error)
    if "java/io/IOException" not in thrown.value.java_types:
        raise thrown from None


def charge_scan(text: str) -> str:
    """Charge for reading through a long text, and return it. Else a loop could hang the host."""
    if len(text) >= costs.LONG_TEXT_CHARS:
        vm().scheduler.spend_copying(len(text) // costs.CHARS_SCANNED_PER_WORK)
    return text


def same_text(a: str, b: str) -> bool:
    """`a == b`, charging for the comparison if the texts are long."""
    return len(a) == len(b) and (a if len(a) < costs.LONG_TEXT_CHARS else charge_scan(a)) == b


def text_of(value: Object | None) -> str:
    """String.valueOf(Object)."""
    if value is not None and type(value) is not String:
        value = call(value, "String toString()")
    return value.text if isinstance(value, String) else "null"


def equal(a: Object | None, b: Object | None) -> bool:
    """`a.equals(b)`, or whether both are null."""
    if type(a) is String:
        if len(a.text) >= costs.VERY_LONG_TEXT_CHARS:
            # Make a real call, which can park the thread in the middle of a long search.
            vm().scheduler.meter(len(a.text) // costs.CHARS_COMPARED_PER_HOST_WORK)
            return bool(call(a, "boolean equals(Object)", b))
        return type(b) is String and same_text(a.text, b.text)
    return b is None if a is None else bool(call(a, "boolean equals(Object)", b))
