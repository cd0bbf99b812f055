"""PrintStream, and the console that System.out prints to."""

from collections.abc import Callable
from typing import Any

from midp.jvm.library.java import encodings
from midp.jvm.library.java.io.output.stream import (
    OutputStream,
    WrappingStream,
    write_bytes,
    write_one,
)
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call, raise_unless_io_error
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, methods_of
from midp.jvm.runtime.virtual_machine import CONSOLE_LIMIT
from midp.phone.engine import Fix


@java_class("com/sun/cldc/io/ConsoleOutputStream")
class ConsoleOutputStream(OutputStream):
    """What System.out and System.err print to."""

    __slots__ = ("open_line",)

    def __init__(self) -> None:
        self.open_line = -1
        """The 1-based number of the console line that still lacks its newline, or -1."""

    def write_raw(self, data: bytes) -> None:
        self.write_text(encodings.decode(data))

    def write_text(self, text: str) -> None:
        jvm = vm()
        jvm.scheduler.spend_native(costs.CHAR_PRINTED * len(text))
        if self.open_line == len(jvm.console) <= CONSOLE_LIMIT:
            text = jvm.console.pop() + text
        *lines, rest = text.split("\n")
        for line in [*lines, rest] if rest else lines:
            jvm.print_line(line.removesuffix("\r"))
        self.open_line = len(jvm.console) if rest else -1


methods_of(ConsoleOutputStream)("void write(int)")(write_one)


@java_class("java/io/PrintStream", work=costs.PRINT_STREAM_CALL)
class PrintStream(WrappingStream):
    __slots__ = ("failed",)

    @java("new(OutputStream)")
    def __init__(self, target: OutputStream) -> None:
        self.target, self.failed = target, False

    def _catching_io_errors(self, write: Callable[[], None]) -> None:
        """Call `write`. An IOException is not thrown, but recorded for `checkError`."""
        try:
            write()
        except Exception as error:
            raise_unless_io_error(error)
            self.failed = True

    def _pass_on(self, signature: str, *arguments: Any) -> None:
        """Call a method of the target."""
        if vm().device.has(Fix.CLDC_DETAILS):
            self._catching_io_errors(lambda: call(self.target, signature, *arguments))
        else:
            call(self.target, signature, *arguments)

    def write_byte(self, byte: int) -> None:
        if self.target_runs_jar_code():
            self._pass_on("void write(int)", byte)
        else:
            write_one(self, byte)

    def flush(self) -> None:
        self._pass_on("void flush()")

    def close(self) -> None:
        if self.target_runs_jar_code():
            self.flush()
        self._pass_on("void close()")

    def write_raw(self, data: bytes) -> None:
        self._catching_io_errors(lambda: write_bytes(self.target, data))

    @java("void print(Text)")
    def write_text(self, text: str) -> None:
        self._catching_io_errors(lambda: self.target.write_text(text))

    @java("void println()", "void println(Text)")
    def print_line(self, text: str = "") -> None:
        self.write_text(text + "\n")

    @java("boolean checkError()")
    def check_error(self) -> bool:
        if self.target_runs_jar_code():
            self.flush()
        return self.failed

    @java("protected void setError()")
    def set_error(self) -> None:
        self.failed = True


# Declared outside the class, so that they are not charged PRINT_STREAM_CALL.
_print_method = methods_of(PrintStream)
_print_method("void write(int)")(PrintStream.write_byte)
_print_method("void flush()")(PrintStream.flush)
_print_method("void close()")(PrintStream.close)
