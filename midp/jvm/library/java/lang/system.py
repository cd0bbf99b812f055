"""System and Runtime."""

from midp.errors import IllegalArgumentException
from midp.jvm.formats.text import from_units, to_units
from midp.jvm.library.java.io.output import ConsoleOutputStream, PrintStream
from midp.jvm.library.java.lang.properties import system_properties
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Array, Object, check_range, java_error, null_pointer


class _ClockReadings:
    """Counts the readings of the clock since any thread last slept, to detect busy-waiting."""

    sleep_count = count = 0


@java_class("java/lang/System")
class System(Object):
    __slots__ = ()

    @staticmethod
    @java("static PrintStream out", "static PrintStream err")
    def console() -> PrintStream:
        return PrintStream(vm().singleton(ConsoleOutputStream))

    @staticmethod
    @java("static long currentTimeMillis()", work=costs.CLOCK_READ)
    def current_time_millis() -> int:
        """A game that busy-waits on the clock is charged extra time, so it loops fewer times."""
        jvm = vm()
        scheduler = jvm.scheduler
        if jvm.rates.weighted:
            scheduler.note_query(costs.CLOCK_READ)
            return jvm.clock_ms
        readings = jvm.singleton(_ClockReadings)
        if readings.sleep_count != scheduler.sleep_count:
            readings.sleep_count, readings.count = scheduler.sleep_count, 0
        readings.count += 1
        if readings.count > costs.BUSY_CLOCK_READS:
            scheduler.pause(scheduler.speed // costs.BUSY_CLOCK_READS_PER_MS)
        return jvm.clock_ms

    @staticmethod
    @java("static void arraycopy(Object, int, Object, int, int)")
    def arraycopy(source: object, start: int, target: object, offset: int, count: int) -> None:
        if source is None or target is None:
            null_pointer()
        if not (isinstance(source, Array) and isinstance(target, Array)) or (
            (source.typecode or target.typecode) and type(source) is not type(target)
        ):
            raise java_error("java/lang/ArrayStoreException")
        span = check_range(target.array_length, offset, count, "Array")
        items = source.data[check_range(source.array_length, start, count, "Array")]
        vm().scheduler.spend_copying(count // costs.ELEMENTS_COPIED_PER_WORK)
        if target.java_name not in source.java_types:
            vm().scheduler.meter(costs.HOST_WORK_PER_ELEMENT_TYPE_CHECKED * count)
            for index, item in enumerate(items):
                if item is not None and target.element not in item.java_types:
                    target.data[offset : offset + index] = items[:index]
                    raise java_error("java/lang/ArrayStoreException")
        target.data[span] = items

    @staticmethod
    @java("static int identityHashCode(Object)")
    def identity_hash_code(value: Object | None) -> int:
        return vm().identity(value) if value else 0

    @staticmethod
    @java("static String getProperty(String)")
    def get_property(key: str) -> str | None:
        if not key:
            raise IllegalArgumentException("the key is empty")
        value = system_properties(vm().device).get(from_units(key))
        return value and to_units(value)

    @staticmethod
    @java("static void gc()", work=costs.GC_REQUEST)
    def gc() -> None:
        """The host collects only when it must. A phone with weights takes the time at once."""
        jvm = vm()
        jvm.heap.collection_wanted = True
        if jvm.rates.weighted:
            jvm.scheduler.spend(max(costs.FULL_COLLECTION * jvm.rates.native, jvm.scheduler.speed))

    @staticmethod
    @java("static void exit(int)")
    def exit(_status: int) -> None:
        raise java_error("java/lang/SecurityException", "a MIDlet ends with notifyDestroyed")


@java_class("java/lang/Runtime")
class Runtime(Object):
    __slots__ = ()

    @staticmethod
    @java("static Runtime getRuntime()")
    def get_runtime() -> "Runtime":
        return vm().singleton(Runtime)

    @java("long totalMemory()")
    def total_memory(self) -> int:
        return vm().heap.capacity

    @java("long freeMemory()")
    def free_memory(self) -> int:
        vm().heap.collect_if_wanted()
        return vm().heap.free

    @java("void gc()", work=costs.GC_REQUEST)
    def gc(self) -> None:
        System.gc()

    @java("void exit(int)")
    def exit(self, status: int) -> None:
        System.exit(status)
