"""How library code calls Java.

A saved state holds no Python frames. So a library method that blocks, or that calls Java code
which may run for long, must do so as its very last act, or else as a `sequence` of steps. For
brief callbacks in the middle of a method there is `call`.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import Object, String, java_error
from midp.jvm.runtime.signatures import selector

Step = Callable[[], Any]
"""Something to do later. It must pickle: a function, a bound method, or a partial of one."""

LIBRARY_DEPTH = 8
"""What a call through the library counts towards the depth limit."""
_NESTED_DEPTH = 50  # the least depth that is left for a callback, however nested it is
_DEPTH_PER_NESTING = 40  # so there can be 100 brief calls within one another
_LEAST_NESTING = 3


class Steps(NamedTuple):
    """What is left of a sequence."""

    todo: list[Step]
    cleanup: Step | None
    survive: bool


def sequence(*steps: Step, cleanup: Step | None = None, survive: bool = False) -> Any:
    """Take the steps in order, and return the last one's result.

    `cleanup` runs at the end, even after an exception, and must not block. With `survive`, an
    exception is reported as uncaught instead of being passed on.
    """
    return run_steps(Steps([*reversed(steps)], cleanup, survive), None, None)


def run_steps(steps: Steps, result: Any, error: Exception | None) -> Any:
    """Go on after a step that gave `result` or `error`. A saved state is read from `steps`."""
    try:
        while steps.todo and not error:
            result = steps.todo.pop()()
    except Exception as raised:
        error = vm().frames.to_thrown(raised)
    if steps.cleanup:
        steps.cleanup()
    if error and not steps.survive:
        raise error
    if error:
        vm().report(error)
    return result


def invoke(receiver: Object, signature: str, *arguments: Any, depth: int = 0) -> Any:
    """Call a virtual method, with Java values, as the last act of a library method or step."""
    return getattr(receiver, selector(signature))(deeper(depth), *arguments)


def step(receiver: Object, signature: str, *arguments: Any) -> Step:
    return partial(invoke, receiver, signature, *arguments)


def deeper(depth: int) -> int:
    if depth > vm().scheduler.depth_limit:
        raise java_error("java/lang/StackOverflowError")
    return depth + LIBRARY_DEPTH


def call(receiver: Object, signature: str, *arguments: Any) -> Any:
    """Call a virtual method that should be brief, such as `equals`, from anywhere."""
    return call_non_resumable(getattr(receiver, selector(signature)), *arguments)


def call_non_resumable(function: Callable[..., Any], *arguments: Any) -> Any:
    """The thread keeps its turn meanwhile. If it parks anyway, a state can only be a replay."""
    scheduler = vm().scheduler
    strand, limit = scheduler.current, scheduler.depth_limit
    if strand.nesting >= _LEAST_NESTING and strand.nesting >= limit // _DEPTH_PER_NESTING:
        raise java_error("java/lang/StackOverflowError")
    strand.nesting += 1
    try:
        # `meter`, inlined: a search calls this a lot.
        scheduler.allowance.left -= costs.HOST_WORK_PER_CALLBACK
        if scheduler.allowance.left < 0:
            scheduler.meter(0)
            if scheduler.allowance.overdrawn:  # Library code that calls only itself never polls.
                scheduler.poll(0)
        # The caller's depth is not to hand, so each level gets half the allowance of the last.
        room = limit >> strand.nesting
        return function(limit - (room if room > _NESTED_DEPTH else _NESTED_DEPTH), *arguments)
    finally:
        strand.nesting -= 1


def scanned(text: str) -> str:
    """Take the time to go through a long text, so that doing it in a loop cannot hang us."""
    if len(text) >= costs.LONG_TEXT_CHARS:
        vm().scheduler.spend(len(text) // costs.CHARS_SCANNED_PER_WORK)
    return text


def same_text(a: str, b: str) -> bool:
    return len(a) == len(b) and (a if len(a) < costs.LONG_TEXT_CHARS else scanned(a)) == b


def text_of(value: Object | None) -> str:
    """String.valueOf(Object)."""
    if value is not None and type(value) is not String:
        value = call(value, "String toString()")
    return value.text if isinstance(value, String) else "null"


def equal(a: Object | None, b: Object | None) -> bool:
    """`a.equals(b)`, or whether both are null."""
    if type(a) is String:
        if len(a.text) >= costs.VERY_LONG_TEXT_CHARS:
            # As a call, so that a search for it can be paused.
            vm().scheduler.meter(len(a.text) // costs.CHARS_COMPARED_PER_HOST_WORK)
            return bool(call(a, "boolean equals(Object)", b))
        return type(b) is String and same_text(a.text, b.text)
    return b is None if a is None else bool(call(a, "boolean equals(Object)", b))
