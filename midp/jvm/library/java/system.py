"""System, Runtime and weak references."""

from midp.errors import IllegalArgumentException
from midp.jvm.library.java import encodings
from midp.jvm.library.java.io.output import Console, PrintStream
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.heap import Weak
from midp.jvm.runtime.objects import Array, Object, check_range, java_error, null_pointer


class _ClockWatcher:
    """How often the clock has been read since any thread last slept."""

    sleep_count = readings = 0


@java_class("java/lang/System")
class System(Object):
    __slots__ = ()

    @staticmethod
    @java("static PrintStream out", "static PrintStream err")
    def console() -> PrintStream:
        return PrintStream(vm().singleton(Console))

    @staticmethod
    @java("static long currentTimeMillis()", work=costs.CLOCK_READ)
    def current_time() -> int:
        machine = vm()
        watcher, scheduler = machine.singleton(_ClockWatcher), machine.scheduler
        if watcher.sleep_count != scheduler.sleep_count:
            watcher.sleep_count, watcher.readings = scheduler.sleep_count, 0
        watcher.readings += 1
        if watcher.readings > costs.BUSY_CLOCK_READS:  # Spinning: it may as well spin fewer times.
            scheduler.spend(scheduler.speed // costs.BUSY_CLOCK_READS_PER_MS)
        return machine.clock_ms

    @staticmethod
    @java("static void arraycopy(Object, int, Object, int, int)")
    def copy(source: Object | None, start: int, target: Object | None, at: int, count: int) -> None:
        if source is None or target is None:
            null_pointer()
        if not (isinstance(source, Array) and isinstance(target, Array)) or (
            (source.typecode or target.typecode) and type(source) is not type(target)
        ):
            raise java_error("java/lang/ArrayStoreException")
        span = check_range(target.array_length, at, count, "Array")
        items = source.data[check_range(source.array_length, start, count, "Array")]
        vm().scheduler.spend(count // costs.ELEMENTS_COPIED_PER_WORK)
        if target.java_name not in source.java_types:
            vm().scheduler.meter(costs.HOST_WORK_PER_ELEMENT_TYPE_CHECKED * count)
            for index, item in enumerate(items):
                if item is not None and target.element not in item.java_types:
                    target.data[at : at + index] = items[:index]
                    raise java_error("java/lang/ArrayStoreException")
        target.data[span] = items

    @staticmethod
    @java("static int identityHashCode(Object)")
    def identity_hash(value: Object | None) -> int:
        return vm().identity(value) if value else 0

    @staticmethod
    @java("static String getProperty(String)")
    def get_property(key: str) -> str | None:
        if not key:
            raise IllegalArgumentException("the key is empty")
        profile = vm().device.profile
        return {
            "microedition.platform": profile.model.replace(" ", ""),
            "microedition.configuration": f"CLDC-{profile.cldc}",
            "microedition.profiles": f"MIDP-{profile.midp}",
            "microedition.encoding": encodings.DEFAULT,
            "microedition.locale": "en-US",
            "com.nokia.keyboard.type": "PhoneKeypad",
            "supports.mixing": "true",
            **{
                f"supports.{use}": "false"
                for use in ("audio.capture", "video.capture", "recording")
            },
        }.get(key)

    @staticmethod
    @java("static void gc()", work=costs.GC_REQUEST)
    def collect() -> None:
        vm().heap.collection_wanted = True

    @staticmethod
    @java("static void exit(int)")
    def exit(_status: int) -> None:
        raise java_error("java/lang/SecurityException", "a MIDlet ends with notifyDestroyed")


@java_class("java/lang/Runtime")
class Runtime(Object):
    __slots__ = ()

    @staticmethod
    @java("static Runtime getRuntime()")
    def get() -> "Runtime":
        return vm().singleton(Runtime)

    @java("long totalMemory()")
    def total(self) -> int:
        return vm().heap.capacity

    @java("long freeMemory()")
    def free(self) -> int:
        vm().heap.collect_if_wanted()
        return vm().heap.free

    @java("void gc()", work=costs.GC_REQUEST)
    def collect(self) -> None:
        System.collect()

    @java("void exit(int)")
    def exit(self, status: int) -> None:
        System.exit(status)


@java_class("java/lang/ref/Reference", abstract=True)
class Reference(Object):
    __slots__ = ("weak",)
    weak: Weak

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
        self.weak = Weak(target)
