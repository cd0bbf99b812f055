"""A stub for javax.microedition.io.file (JSR 75): a file system with no drives.

Like the other stubs, it is hidden from `Class.forName`.
"""

from midp.jvm.library.java.util.collections import VectorEnumerator
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object


@java_class("javax/microedition/io/file/FileSystemRegistry")
class FileSystemRegistry(Object):
    __slots__ = ()

    @staticmethod
    @java("static Enumeration listRoots()")
    def list_roots() -> VectorEnumerator:
        return VectorEnumerator([])
