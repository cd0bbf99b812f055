"""java.lang.ref: weak references, which are cleared by a garbage collection."""

from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.heap import WeakPointer
from midp.jvm.runtime.objects import Object


@java_class("java/lang/ref/Reference", abstract=True)
class Reference(Object):
    __slots__ = ("weak",)
    weak: WeakPointer

    @java("Object get()")
    def get(self) -> Object | None:
        vm().heap.collect_if_wanted(self)
        return self.weak.target

    @java("void clear()")
    def clear(self) -> None:
        self.weak.target = None


@java_class("java/lang/ref/WeakReference")
class WeakReference(Reference):
    __slots__ = ()

    @java("new(Object)")
    def __init__(self, target: Object | None) -> None:
        self.weak = WeakPointer(target)
