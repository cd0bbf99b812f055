"""The input streams and readers of java.io."""

from midp.jvm.library.java.io.input.byte_array import ByteArrayInputStream
from midp.jvm.library.java.io.input.data import DataInputStream
from midp.jvm.library.java.io.input.stream import InputStream, read_bytes, read_rest

__all__ = ["ByteArrayInputStream", "DataInputStream", "InputStream", "read_bytes", "read_rest"]
