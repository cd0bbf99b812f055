"""Running one virtual machine's native code: entering it, and answering its calls."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator
from types import FrameType, FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from midp.jvm.formats.classfile import STATIC, SYNCHRONIZED, MemberRef
from midp.jvm.native import layout
from midp.jvm.native.compiler import Compiler
from midp.jvm.native.entries import entry_code, is_in_native_code, make_enter
from midp.jvm.native.layout import Site
from midp.jvm.native.library import INTRINSICS
from midp.jvm.native.links import Links
from midp.jvm.native.routines import addresses
from midp.jvm.native.shadow_stack import ShadowStack
from midp.jvm.native.support import calls
from midp.jvm.native.tiers import Entry, Tier
from midp.jvm.runtime.frames import JavaFrame, NativeEntry
from midp.jvm.runtime.threads import VmThread
from midp.jvm.runtime.virtual_machine import VirtualMachine

_WORTH_ENTERING = 40
"""A method with fewer instructions, no loop and no call takes less time in Python than an entry."""


class Execution:
    """The Python side of one run's native code.

    `is_hot` is called whenever native code calls a method that has no native code, and returns
    whether that method is worth compiling. If so, and the method is the jar's, it compiles it too.
    """

    def __init__(
        self, jvm: VirtualMachine, compiler: Compiler, is_hot: Callable[[MemberRef], bool]
    ) -> None:
        self._jvm, self._compiler, self._is_hot = jvm, compiler, is_hot
        self._links = Links(jvm, compiler.symbols, self)
        self._enter = make_enter(self._links.address)
        (self._call_python,) = addresses([calls.call_python])
        self._stacks: WeakKeyDictionary[VmThread, ShadowStack] = WeakKeyDictionary()
        self.stack: ShadowStack | None = None  # the running thread's, once it has one
        self._replacements = compiler.replacements
        self._engine = jvm.device.engine

    # Threads

    def enter_thread(self, thread: VmThread) -> None:
        self.stack = self._stacks.get(thread)

    def new_stack(self) -> ShadowStack:
        self.stack = ShadowStack.new(self._compiler.symbols.sites)
        self._stacks[self._jvm.scheduler.current] = self.stack
        return self.stack

    def with_native_frames(
        self, thread: VmThread, frames: Iterable[FrameType]
    ) -> Iterator[FrameType | JavaFrame]:
        stack = self._stacks.get(thread)
        native = stack.frames() if stack else iter(())
        for frame in frames:
            if is_in_native_code(frame):
                yield from iter(native.__next__, None)
            else:
                yield frame

    # Entering

    def _entry(self, method: MemberRef, loop: int | None = None) -> Site | None:
        site = self._compiler.entries.get(Entry(method, loop))
        if site and self._links.is_behind:
            self._links.update()
        return site

    def catch_up(self) -> None:
        """Stop calling code that the compiler has replaced, for this run or for another."""
        if self._replacements != self._compiler.replacements:
            self._replacements = self._compiler.replacements
            self._links.reset()
            self._links.clear_virtual_targets()
            self._links.update()

    def tier_of(self, entry: Entry) -> Tier:
        """The best code that there is for a function."""
        site = self._compiler.entries.get(entry)
        return site.function[1] if site else Tier.PYTHON

    def top_site(self) -> Site:
        """Where the innermost native frame is."""
        assert self.stack
        return self.stack.site(self.stack.top)

    def _defaults(self, site: Site, fallback: Callable[..., Any]) -> tuple[Any, ...]:
        return self._enter, site.address, self, calls.REFUSED, fallback

    def install(self, method: MemberRef, function: FunctionType) -> None:
        """Make a method's Python function enter its native code, if it has any."""
        site, flow = self._entry(method), self._jvm.program.flow(method)
        translation = self._jvm.program.translation(method)
        if site and (flow.polls or len(flow.instructions) >= _WORTH_ENTERING):
            function.__defaults__ = self._defaults(site, self._jvm.linker.bind(translation))
            function.__code__ = entry_code(len(site.arguments))
        else:
            function.__code__ = translation.code

    def take_over(self, frame: JavaFrame) -> NativeEntry | None:
        """Native code that finishes a method from the head of a loop, if there is any."""
        site = self._entry(frame.method, frame.pc)
        # A refused entry would go on in Python, but with more of the host's stack in use.
        if site is None or (self.stack and self.stack.is_full):
            return None
        defaults = self._defaults(site, lambda *_: frame)
        function = FunctionType(entry_code(len(site.arguments)), {}, None, defaults)
        return NativeEntry(function, tuple(frame.variables.values()))

    def on_relink(self) -> None:
        self._links.reset()
        if self._engine != self._jvm.device.engine:  # Revisions differ in what overrides what.
            self._engine = self._jvm.device.engine
            self._links.clear_virtual_targets()

    # What `support.calls` asks

    def update_links(self, _: None) -> None:
        self._links.update()

    def find_target(self, receiver: object) -> int:
        """The code for the pending call. It is remembered, unless it may yet change."""
        site, program = self.top_site(), self._jvm.program
        assert site.callee
        selector, cls = site[layout.SELECTOR], type(receiver)
        method = _find_implementation(cls, site.name, site.callee) if selector else site.callee
        if method is None:
            return self._call_python
        flags = program.method(method).flags
        if flags & STATIC and not self._jvm.linker.is_ready(method.owner):
            return self._call_python
        code = self._call_python if flags & SYNCHRONIZED else self._code_of(method)
        if code and selector:
            self._links.set_virtual_target(cls, selector, code)
        elif code:
            self._links[site[layout.OPERAND]] = code
        return code or self._call_python

    def _code_of(self, method: MemberRef) -> int:
        """What native code should call from now on, or 0 if it should ask again."""
        if method in self._jvm.program.library:
            intrinsic = INTRINSICS.get(method)
            if intrinsic and (intrinsic.address or self._is_hot(method)):
                with contextlib.suppress(OSError):  # The host may have stopped allowing new code.
                    return addresses([intrinsic])[0]
                return self._call_python
            return 0 if intrinsic else self._call_python
        if Entry(method) not in self._compiler.tried and not self._is_hot(method):
            return 0
        site = self._entry(method)
        return site[layout.OPERAND] if site else self._call_python

    def note_error(self, error: BaseException) -> None:
        """An exception has reached native code, whose frames are about to go."""
        if isinstance(error, Exception) and not getattr(getattr(error, "value", None), "trace", ()):
            self._jvm.exceptions.record_trace(error, sys._getframe())

    def continue_frame(self, _: None) -> Any:
        return self._run(self.top_frame())

    def take_result(self, result: object) -> Any:
        """A call has given a value of the wrong kind, or a poll has given better code."""
        if isinstance(result, NativeEntry):
            return self._run(result)
        frame = self.top_frame()
        return self._run(frame._replace(stack=(*frame.stack, result)))

    def catch(self, error: BaseException) -> Any:
        if not isinstance(error, Exception):
            raise error
        frame, thrown = self.top_frame(), self._jvm.exceptions.to_thrown(error)
        return self._run(self._jvm.stacks.handler(frame.method, frame.pc, frame.variables, thrown))

    def top_frame(self) -> JavaFrame:
        assert self.stack
        return self.stack.frame(self.stack.top)

    def _run(self, frame: JavaFrame | NativeEntry) -> Any:
        """Finish the innermost native frame's method."""
        if isinstance(frame, JavaFrame):
            size = len(self._jvm.program.flow(frame.method).instructions)
            if not self._compiler.note_exit(frame.method, frame.resume_pc, size):
                self.install(frame.method, self._jvm.linker.body(frame.method))
                self.catch_up()
        if self.top_site()[layout.RETURN_KIND] == ord(layout.ANY_RESULT):
            return frame
        return self._jvm.stacks.run(frame)


def _find_implementation(cls: type, attribute: str, called: MemberRef) -> MemberRef | None:
    """The method that Python's lookup of `attribute` finds for an instance of `cls`."""
    owner = next((vars(each) for each in cls.__mro__ if attribute in vars(each)), None)
    return MemberRef(owner["java_name"], *called[1:]) if owner else None
