"""A Java frame as plain data, and what the runtime asks of the native back end."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from types import FrameType, FunctionType
from typing import Any, NamedTuple, Protocol

from midp.jvm.formats.classfile import MemberRef


class JavaFrame(NamedTuple):
    """A Java method that is stopped at the offset `pc`, and will continue at `resume_pc`."""

    method: MemberRef
    pc: int
    resume_pc: int
    kinds: str
    """The kinds on the stack at `resume_pc`. If `stack` is one short, a call's result follows."""
    stack: tuple[Any, ...]
    variables: dict[str, Any]  # the live local variables, and `depth`


class NativeEntry(NamedTuple):
    """A running method's rest, as native code. It returns the result, or a frame to go on with."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]


class NativeBackend(Protocol):
    """Finds hot methods and runs them as machine code. Nothing that it does is visible to a jar."""

    def enter_thread(self, thread: Any) -> None:
        """A VmThread is about to run."""

    def sample(self, frame: FrameType) -> NativeEntry | None:
        """A sample is due, and `frame` is polling. With a result, native code takes it over."""

    def with_native_frames(
        self, thread: Any, frames: Iterable[FrameType]
    ) -> Iterator[FrameType | JavaFrame]:
        """A thread's Python frames, innermost first, with its native frames in their places."""

    def on_function(self, method: MemberRef, function: FunctionType) -> None:
        """The linker has made the Python function that runs a method's code."""

    def on_relink(self) -> None:
        """The linker has dropped the globals of translated code."""
