"""FileSystemRegistry and its listener. The card is never taken out, so no listener is called."""

from midp.jvm.library.java.util.collections import VectorEnumerator
from midp.jvm.library.jsr.files import PACKAGE
from midp.jvm.library.jsr.files.urls import ROOT
from midp.jvm.runtime.allocation import new_string
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.objects import Object
from midp.phone.engine import Fix

java_interface(
    f"{PACKAGE}/FileSystemListener", "void rootChanged(int, String)", ROOT_ADDED=0, ROOT_REMOVED=1
)


class _Listeners(dict[Object, bool]):
    """The run's registered listeners, as keys."""


@java_class(f"{PACKAGE}/FileSystemRegistry")
class FileSystemRegistry(Object):
    __slots__ = ()

    @staticmethod
    @java("static Enumeration listRoots()")
    def list_roots() -> VectorEnumerator:
        return VectorEnumerator([new_string(ROOT)] if vm().device.has(Fix.MEMORY_CARD) else [])

    @staticmethod
    @java("static boolean addFileSystemListener(FileSystemListener)")
    def add_listener(listener: Object) -> bool:
        if not vm().device.has(Fix.MEMORY_CARD):
            return False
        vm().singleton(_Listeners)[listener] = True
        return True

    @staticmethod
    @java("static boolean removeFileSystemListener(FileSystemListener)")
    def remove_listener(listener: Object) -> bool:
        return vm().singleton(_Listeners).pop(listener, False)
