"""The output streams and writers of java.io."""

from midp.jvm.library.java.io.output.data import DataOutputStream
from midp.jvm.library.java.io.output.printing import ConsoleOutputStream, PrintStream
from midp.jvm.library.java.io.output.stream import OutputStream

__all__ = ["ConsoleOutputStream", "DataOutputStream", "OutputStream", "PrintStream"]
