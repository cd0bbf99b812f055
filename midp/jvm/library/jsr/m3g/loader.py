"""Loader, and where it finds the files that it is given the names of."""

from array import array

from midp.errors import IndexOutOfBoundsException
from midp.jvm.library.jsr.m3g import PACKAGE
from midp.jvm.library.jsr.m3g.bridge import wrapper_of
from midp.jvm.library.jsr.m3g.charging import Counted
from midp.jvm.library.midp.connections import throw_no_network
from midp.jvm.library.midp.connector import read_address
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import array_of
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Array, Object
from midp.phone.device import read_resource


@java_class(f"{PACKAGE}/Loader", work=costs.M3G_LOAD)
class Loader(Object):
    __slots__ = ()

    @staticmethod
    @java("static Object3D[] load(String) throws IOException")
    def load(source: str | bytes) -> Array | None:
        from midp.m3g import loader

        with Counted(costs.HOST_WORK_PER_OBJECT_LOADED):
            roots = loader.load(source, _read)
            return array_of(f"[L{PACKAGE}/Object3D;", map(wrapper_of, roots))

    @staticmethod
    @java("static Object3D[] load(byte[], int) throws IOException")
    def load_bytes(data: "array[int]", offset: int) -> Array | None:
        if not 0 <= offset < len(data):
            raise IndexOutOfBoundsException(f"the offset is {offset}, in {len(data)} bytes")
        vm().scheduler.meter((len(data) - offset) // costs.BYTES_COPIED_PER_HOST_WORK)
        return Loader.load(data[offset:].tobytes())


def _read(name: str) -> bytes:
    """A resource of the jar, or what Connector finds at a URL."""
    jvm = vm()
    if name.startswith("/"):
        jvm.scheduler.spend_native(costs.OPEN_RESOURCE)
        return read_resource(jvm.device, name)
    jvm.scheduler.spend_native(costs.FAILED_CONNECTION)
    data = read_address(name, jvm.heap.capacity)
    return throw_no_network() if data is None else data
