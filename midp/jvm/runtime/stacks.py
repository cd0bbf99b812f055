"""Java's stack as plain data: read from Python's frames, and run again from the data.

Catching an exception and resuming a saved thread work in the same way. Both take a method's
variables out of a frame, and enter a translation that starts at the right offset.
"""

from collections.abc import Iterator
from itertools import pairwise
from types import FrameType
from typing import Any

from midp.jvm.formats.classfile import MemberRef
from midp.jvm.runtime.calls import LIBRARY_DEPTH, Steps, run_steps
from midp.jvm.runtime.frames import JavaFrame, NativeEntry
from midp.jvm.runtime.linker import Linker
from midp.jvm.runtime.objects import Thrown
from midp.jvm.runtime.scheduler import Scheduler
from midp.jvm.runtime.threads import VmThread

_INITIALISING_CALL = Linker.call.__code__, Linker.initialise.__code__


class CallStacks:
    """Reads threads' stacks, and runs frames from a save state or for an exception handler."""

    def __init__(self, linker: Linker, scheduler: Scheduler) -> None:
        self.program, self._linker, self._scheduler = linker.program, linker, scheduler
        self._exceptions = linker.exceptions

    def capture(self) -> dict[VmThread, list[JavaFrame | Steps]]:
        """Each thread's frames, outermost first. In a non-resumable call, they are incomplete.

        All other Python frames are in tail position, so nothing is lost by leaving them out.
        """
        return {thread: self._capture(thread) for thread in self._scheduler.threads}

    def _capture(self, thread: VmThread) -> list[JavaFrame | Steps]:
        saved: list[JavaFrame | Steps] = []
        for frame in self._scheduler.frames(thread):
            if isinstance(frame, JavaFrame):
                saved.append(frame)
            elif frame.f_code is run_steps.__code__:
                steps = frame.f_locals["steps"]
                saved.append(steps._replace(todo=steps.todo.copy()))
            elif java_frame := self.read(frame):
                saved.append(java_frame)
        return [*thread.saved_frames, *reversed(saved)]

    def read(self, frame: FrameType) -> JavaFrame | None:
        """The Java frame of a translated function that is at a safepoint.

        One that is not has handed over to another function, or triggered an initialiser.
        """
        translation = self.program.translations.get(id(frame.f_code))
        if translation is None:
            return None
        _, pc, point = translation.line(frame.f_lineno)
        if point is None:
            return None
        held, flow = frame.f_locals, translation.flow
        live = {name: held.get(name) for name in ("depth", *flow.live(pc))}
        stack = tuple(held[name] for name in point.stack)
        return JavaFrame(flow.method.reference, pc, point.resume_pc, point.kinds, stack, live)

    def initialiser_roots(self) -> Iterator[Any]:
        """What `capture` leaves out: the values of methods that have triggered an initialiser."""
        for thread in self._scheduler.threads:
            frames = self._scheduler.python_frames(thread) if thread.non_resumable_calls else ()
            for callee, frame in pairwise(frames):
                translation = self.program.translations.get(id(frame.f_code))
                if translation and callee.f_code is Linker.__missing__.__code__:
                    names = translation.variables_in_use(frame.f_lineno, callee.f_locals["name"])
                    yield from map(frame.f_locals.get, names)
                elif (frame.f_code, callee.f_code) == _INITIALISING_CALL:
                    yield from frame.f_locals["arguments"]

    def size(self, thread: VmThread) -> int:
        """A stack's depth in the units of the depth limit. It is the same after a state loads."""
        methods = [saved.method for saved in thread.saved_frames if isinstance(saved, JavaFrame)]
        total = sum(self.program.flow(method).frame_size for method in methods)
        total += LIBRARY_DEPTH * (len(thread.saved_frames) - len(methods))
        for frame in self._scheduler.frames(thread):
            if isinstance(frame, JavaFrame):
                total += self.program.flow(frame.method).frame_size
            elif frame.f_code is run_steps.__code__:
                total += LIBRARY_DEPTH
            elif translation := self.program.translations.get(id(frame.f_code)):
                total += translation.flow.frame_size * (translation.line(frame.f_lineno).pc >= 0)
        return total

    def resume(self, saved: list[JavaFrame | Steps], error: Thrown | None) -> None:
        """Finish the frames from the innermost out, passing each result or error to the next."""
        result = None
        while saved:
            if error:
                self._exceptions.to_thrown(error)
            frame = saved.pop()
            try:
                if isinstance(frame, Steps):
                    result = run_steps(frame, result, error)
                elif error:
                    result = self.run(self.handler(frame.method, frame.pc, frame.variables, error))
                else:
                    stack = (*frame.stack, result)[: len(frame.kinds)]
                    result = self.run(frame._replace(stack=stack))
                error = None
            except Exception as raised:
                error = self._exceptions.to_thrown(raised)
        if error:
            raise error

    def run(self, frame: JavaFrame | NativeEntry) -> Any:
        """Run a method from where `frame` resumes, and through any handlers, to its end.

        The two back ends pass a method to each other by returning here, so the stack never grows.
        """
        while isinstance(frame, JavaFrame | NativeEntry):
            if isinstance(frame, NativeEntry):
                frame = frame.function(*frame.arguments)
                continue
            translation = self.program.translation(frame.method, (frame.resume_pc, frame.kinds))
            live = map(frame.variables.get, translation.flow.live(frame.resume_pc))
            try:
                frame = self._linker.bind(translation)(
                    frame.variables["depth"], *live, *frame.stack
                )
            except Exception as error:
                frame = self.find_handler(error, inner=True)
        return frame

    def find_handler(self, error: Exception, inner: bool = False) -> JavaFrame:
        """The frame that handles `error` in the translated function that caught it.

        With `inner`, the function is the one called by the catcher. Raises if there is no handler.
        """
        traceback = error.__traceback__
        if traceback and inner:
            traceback = traceback.tb_next
        thrown = self._exceptions.to_thrown(error)
        if traceback is None:
            raise thrown
        translation = self.program.translations[id(traceback.tb_frame.f_code)]
        pc = translation.line(traceback.tb_lineno).pc
        return self.handler(translation.flow.method.reference, pc, traceback.tb_frame, thrown)

    def handler(
        self, method: MemberRef, pc: int, variables: dict[str, Any] | FrameType, thrown: Thrown
    ) -> JavaFrame:
        """The frame that handles an exception at `pc`. Raises it again if there is no handler."""
        for start, end, target, catches in self.program.flow(method).method.handlers:
            if start <= pc < end and catches in thrown.value.java_types:
                held = variables if isinstance(variables, dict) else dict(variables.f_locals)
                return JavaFrame(method, pc, target, "a", (thrown.value,), held)
        raise Thrown(thrown.value) from None
