"""javax.microedition.midlet: the application, and its life from constructor to exit."""

from functools import partial

from midp.jvm.formats.manifest import look_up
from midp.jvm.formats.text import to_units
from midp.jvm.library.java.lang.object import construct
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import sequence, step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_exceptions
from midp.jvm.runtime.objects import Object
from midp.jvm.runtime.scheduler import VmThread

MIDLET = "javax/microedition/midlet/MIDlet"
_NOT_FOUND = "javax/microedition/io/ConnectionNotFoundException"
_LIFE_CYCLE = """
    protected void startApp() throws MIDletStateChangeException
    protected void pauseApp()
    protected void destroyApp(boolean) throws MIDletStateChangeException
"""

java_exceptions("javax/microedition/midlet", "Exception", "MIDletStateChangeException")


class Application:
    def __init__(self) -> None:
        self.midlet: Object | None = None
        self.paused = self.destroyed = False

    def launch(self, name: str) -> None:
        """Its own thread runs the constructor and startApp, since some games never leave them.

        The first turn is long, so that start-up mostly ends before anything is painted.
        """
        vm().scheduler.start(
            VmThread("main", partial(self._start, name), turn_ms=costs.SET_UP_TIME_SLICE_MS)
        )

    def _start(self, name: str) -> None:
        self.midlet = vm().linker.allocator(name)()
        sequence(partial(construct, self.midlet), step(self.midlet, "void startApp()"))


@java_class(MIDLET, abstract=True, declares=_LIFE_CYCLE)
class MIDlet(Object):
    __slots__ = ()

    @java("protected new()")
    def __init__(self) -> None:
        pass

    @java("String getAppProperty(String)")
    def get_property(self, key: str) -> str | None:
        value = look_up(vm().program.jar.attributes, key)
        return value and to_units(value)

    @java("void notifyDestroyed()")
    def notify_destroyed(self) -> None:
        vm().singleton(Application).destroyed = True

    @java("void notifyPaused()")
    def notify_paused(self) -> None:
        vm().singleton(Application).paused = True

    @java("void resumeRequest()")
    def resume(self) -> None:
        application = vm().singleton(Application)
        if application.paused:
            application.paused = False
            vm().scheduler.start(VmThread("main", step(self, "void startApp()")))

    @java(f"boolean platformRequest(String) throws {_NOT_FOUND}")
    def platform_request(self, _address: str) -> bool:
        """The phone would open its browser, and the player come back. Nothing is opened."""
        return False

    @java("int checkPermission(String?)")
    def check_permission(self, _permission: str | None) -> int:
        return 0
