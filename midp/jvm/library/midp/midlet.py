"""javax.microedition.midlet: the MIDlet class and its life cycle."""

from functools import partial

from midp.jvm.formats.manifest import look_up
from midp.jvm.formats.text import to_units
from midp.jvm.library.java.lang.class_ import construct
from midp.jvm.library.java.members import constant_method
from midp.jvm.library.midp.connections import NOT_FOUND
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import invoke, sequence, step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_exceptions
from midp.jvm.runtime.objects import Object
from midp.jvm.runtime.threads import VmThread

MIDLET = "javax/microedition/midlet/MIDlet"
_LIFE_CYCLE = """
    protected void startApp() throws MIDletStateChangeException
    protected void pauseApp()
    protected void destroyApp(boolean) throws MIDletStateChangeException
"""

java_exceptions("javax/microedition/midlet", "Exception", "MIDletStateChangeException")


class Application:
    """The run's MIDlet, and whether it is paused or destroyed."""

    def __init__(self) -> None:
        self.midlet: Object | None = None
        self.paused = self.is_quitting = self.destroyed = False
        self.has_started = False  # whether the first `startApp` has returned

    def launch(self, name: str) -> None:
        """Start the MIDlet class `name`.

        The constructor and `startApp` get a thread of their own, since some games never return from
        them. Its first time slice is long, so that start-up usually ends before the first paint.
        """
        vm().scheduler.start(
            VmThread("main", partial(self._start, name), slice_ms=costs.SET_UP_TIME_SLICE_MS)
        )

    def _start(self, name: str) -> None:
        self.midlet = vm().linker.allocator(name)()
        start_app = step(self.midlet, "void startApp()")
        sequence(partial(construct, self.midlet), start_app, self._note_started)

    def _note_started(self) -> None:
        self.has_started = True

    def on_event(self, action: str) -> None:
        """Take "suspend", "resume" or "quit" from the input."""
        if action == "quit":  # on a thread of its own, since a game may never free the event thread
            self.is_quitting = True
            vm().scheduler.start(VmThread("main", self._destroy))
            vm().scheduler.shorten_slice()
        else:
            vm().singleton(Display).post_input(
                self._suspend if action == "suspend" else self._resume
            )

    def _suspend(self) -> None:
        sequence(
            partial(sequence, vm().singleton(Display).suspend, report_errors=True), self._pause
        )

    def _pause(self) -> None:
        if self.midlet and not self.paused:
            self.paused = True
            invoke(self.midlet, "void pauseApp()")

    def _resume(self) -> None:
        """`startApp` gets its turn before `showNotify`."""
        if not self.is_quitting:
            self.restart()
            sequence(vm().scheduler.yield_, vm().singleton(Display).resume)

    def restart(self) -> None:
        """Call `startApp` again, if the MIDlet is paused."""
        if self.midlet and self.paused and not self.is_quitting:
            self.paused = False
            vm().scheduler.start(VmThread("main", step(self.midlet, "void startApp()")))

    def _destroy(self) -> None:
        """The MIDlet cannot refuse, so it ends even if `destroyApp` throws."""
        steps = [step(self.midlet, "void destroyApp(boolean)", 1)] if self.midlet else []
        sequence(*steps, cleanup=partial(setattr, self, "destroyed", True))


@java_class(MIDLET, abstract=True, declares=_LIFE_CYCLE)
class MIDlet(Object):
    __slots__ = ()

    new = constant_method("protected new()")
    check_permission = constant_method("int checkPermission(String?)", result=0)
    request = constant_method(f"boolean platformRequest(String) throws {NOT_FOUND}", result=False)
    """Opens nothing. The game goes on as if the player had returned from the phone's browser."""

    @java("String getAppProperty(String)")
    def get_app_property(self, key: str) -> str | None:
        value = look_up(vm().program.jar.attributes, key)
        return value and to_units(value)

    @java("void notifyDestroyed()")
    def notify_destroyed(self) -> None:
        vm().singleton(Application).destroyed = True

    @java("void notifyPaused()")
    def notify_paused(self) -> None:
        vm().singleton(Application).paused = True

    @java("void resumeRequest()")
    def resume_request(self) -> None:
        if not vm().singleton(Display).suspended:
            vm().singleton(Application).restart()
