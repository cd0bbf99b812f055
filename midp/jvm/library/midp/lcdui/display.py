"""Display, Displayable and Ticker, and the event thread that delivers input and callbacks."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from midp import lcdui
from midp.errors import IllegalArgumentException
from midp.jvm.library.java.members import constant_method, java_getter
from midp.jvm.library.midp.lcdui.commands import Command, SoftKeys
from midp.jvm.library.midp.lcdui.common import PACKAGE, java_setter
from midp.jvm.library.midp.lcdui.theme import ACCENT, BACKGROUND, BORDER, FOREGROUND, get_theme
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import Step, sequence, step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object, String, null_pointer
from midp.jvm.runtime.threads import VmThread
from midp.phone import Event
from midp.phone.engine import Fix
from midp.phone.keys import LIFE_CYCLE_ACTIONS

REPEAT_DELAY_MS, REPEAT_MS = 500, 100
_QUEUE_LIMIT = 1000


@java_class(f"{PACKAGE}/Ticker")
class Ticker(Object):
    __slots__ = ("string",)

    @java("new(String!)", "void setString(String!)")
    def __init__(self, string: String | None) -> None:
        self.string = string or null_pointer()

    get_string = java_getter("String getString()", "string")


@java_class(f"{PACKAGE}/Displayable", abstract=True)
class Displayable(Object):
    """The methods without a Java signature are the interface that the Display uses.

    `on_show`, `on_hide`, `on_key` and `on_touch` run on the event thread. `tick` and `render` run
    outside any Java thread.
    """

    __slots__ = ("commands", "listener", "ticker", "title")

    def __init__(self, title: String | None = None) -> None:
        self.title = title
        self.ticker: Ticker | None = None
        self.commands: list[Command] = []
        self.listener: Object | None = None

    def check_may_follow(self, previous: Displayable | None) -> None:
        """Throw if the game may not show this in place of `previous` without naming a successor."""

    def on_set_current(self, previous: Displayable | None) -> None:
        """Called within `setCurrent`, without waiting for the event thread."""

    def on_show(self) -> None:
        """It has become the visible screen."""

    def on_hide(self) -> None:
        """Another screen has replaced it."""

    def on_key(self, action: str, key: str) -> None:
        """`action` is "press", "repeat" or "release". `key` is named as in input logs."""

    def on_touch(self, action: str, x: int, y: int) -> None:
        """`action` is "touch", "drag" or "lift"."""

    def on_key_state(self, key: str, down: bool) -> None:
        """Called as soon as a key goes down or up, however busy the event thread is."""

    def tick(self) -> None:
        """Called at the start of each frame while it is current."""
        if self.ticker:
            self.mark_dirty()

    def post_repaints(self) -> None:
        """Queue the paints that would otherwise wait for the next frame."""

    def render(self, g: lcdui.Graphics) -> None:
        """Draw the whole screen. Called at the end of a frame in which it was marked dirty."""

    def soft_keys_top(self) -> int:
        """The y at which the soft key bar starts, or the screen's height if there is no bar."""
        return get_theme().height - get_theme().bar_height

    def available_commands(self) -> list[Command]:
        """The commands that the soft keys offer at present."""
        return self.commands

    def run_command(self, command: Command) -> None:
        """Pass a command that the user has picked to the listener, ahead of other events."""
        if self.listener:
            action = step(self.listener, "void commandAction(Command, Displayable)", command, self)
            vm().singleton(Display).post(action, first=True)

    def mark_dirty(self) -> None:
        """Have the screen rendered again at the end of the frame, if this is the current one."""
        if self.is_shown():
            vm().singleton(Display).dirty = True

    @java("int getWidth()")
    def width(self) -> int:
        return vm().device.profile.canvas[0]

    @java("int getHeight()")
    def height(self) -> int:
        return vm().device.profile.canvas[1]

    @java("boolean isShown()")
    def is_shown(self) -> bool:
        display = vm().singleton(Display)
        return display.current is self and not display.suspended

    get_title = java_getter("String getTitle()", "title")
    set_title = java_setter("void setTitle(String!)", "title", redraw=True)
    get_ticker = java_getter("Ticker getTicker()", "ticker")
    set_ticker = java_setter("void setTicker(Ticker?)", "ticker", redraw=True)
    set_listener = java_setter("void setCommandListener(CommandListener?)", "listener", redraw=True)

    @java("void addCommand(Command)")
    def add_command(self, command: Command) -> None:
        vm().scheduler.meter(costs.HOST_WORK_PER_ENTRY_SEARCHED * len(self.commands))
        if command not in self.commands:
            self.commands.append(command)
            self.mark_dirty()

    @java("void removeCommand(Command?)")
    def remove_command(self, command: Command | None) -> None:
        if command in self.commands:
            self.commands.remove(command)
            self.mark_dirty()

    size_changed = constant_method("protected void sizeChanged(int, int)")


@java_class(f"{PACKAGE}/Display")
class Display(Object):
    """The one Display of a run. It owns the event queue, and renders the visible Displayable."""

    __slots__ = (
        *("_event_thread", "_idle", "_pressed_on", "_queue", "_repeat", "_switcher"),
        *("current", "dirty", "soft_keys", "suspended", "touch_listeners", "visible"),
    )

    LIST_ELEMENT, CHOICE_GROUP_ELEMENT, ALERT = 1, 2, 3
    COLOR_BACKGROUND, COLOR_FOREGROUND, COLOR_HIGHLIGHTED_BACKGROUND = 0, 1, 2
    COLOR_HIGHLIGHTED_FOREGROUND, COLOR_BORDER, COLOR_HIGHLIGHTED_BORDER = 3, 4, 5
    colours = (BACKGROUND, FOREGROUND, ACCENT, BACKGROUND, BORDER, ACCENT)

    def __init__(self) -> None:
        self.current: Displayable | None = None
        self.visible: Displayable | None = None
        """The same as `current`, once the event thread has completed the switch."""
        self.suspended = False  # If so, nothing is shown, and the last picture stays.
        self.dirty = False  # whether the screen must be rendered again at the end of the frame
        self.soft_keys = SoftKeys()
        self.touch_listeners: list[Callable[[Displayable, str, int, int], None]] = []
        """Called with each touch event before the Displayable receives it."""
        self._queue: deque[Step] = deque()
        self._idle = False
        self._switcher: VmThread | None = None  # the thread that is in `switch`
        self._pressed_on: dict[str, Displayable] = {}
        self._repeat: tuple[str, int] | None = None  # the key, and when it is next due
        self._event_thread = vm().scheduler.start(VmThread("events", self._run_next, repeats=True))

    def heap_bytes(self) -> int:
        return self.instance_bytes + costs.QUEUED_CALL_BYTES * len(getattr(self, "_queue", ()))

    def host_bytes(self) -> int:
        return costs.HOST_BYTES_PER_QUEUED_CALL * len(getattr(self, "_queue", ()))

    # The event thread

    def post(self, event: Step, first: bool = False) -> None:
        """Queue a step for the event thread, at the back of the queue or, if `first`, the front."""
        (self._queue.appendleft if first else self._queue.append)(event)
        if self._idle:
            self._idle = False
            vm().scheduler.wake(self._event_thread)

    def queued_steps(self) -> list[Step]:
        """What is waiting for the event thread, in order."""
        return list(self._queue)

    def caller_blocks_switch(self) -> bool:
        """Whether the caller is the event thread, and a `setCurrent` is waiting for it."""
        return self.is_switching and vm().scheduler.current is self._event_thread

    @property
    def is_switching(self) -> bool:
        """Whether a `setCurrent` is waiting for the event thread."""
        return self.current is not self.visible and not self.suspended

    def may_paint(self, displayable: Displayable) -> bool:
        """Whether it is visible, and no other thread has yet to return from its `showNotify`."""
        is_early = self._switcher is not None and self._switcher is not vm().scheduler.current
        return self.visible is displayable and not (is_early and vm().device.has(Fix.MIDP_DETAILS))

    def _run_next(self) -> None:
        """One turn of the event thread's loop."""
        if self._queue:
            self._queue.popleft()()
        else:
            self._idle = True
            vm().scheduler.block()

    # Each frame

    def begin_frame(self, events: Sequence[Event], life_cycle: Callable[[str], None]) -> None:
        """Queue this frame's input events and any key repeat, and tick the current Displayable.

        `life_cycle` is given the actions of the events that are neither keys nor touches.
        """
        now = vm().scheduler.now_ms
        for event in events:
            if event.action in LIFE_CYCLE_ACTIONS:
                life_cycle(event.action)
                continue
            if not event.key:
                self.post_input(self._dispatch_touch, event.action, event.x or 0, event.y or 0)
                continue
            down = event.action == "press"
            if self.current and not (down and (self.soft_keys.is_open or self.suspended)):
                self.current.on_key_state(event.key, down)
            if down or (self._repeat and self._repeat[0] == event.key):
                self._repeat = (event.key, now + REPEAT_DELAY_MS) if down else None
            self.post_input(self._dispatch_key, event.action, event.key)
        if self._repeat and now >= self._repeat[1]:
            self.post_input(self._dispatch_key, "repeat", self._repeat[0])
            self._repeat = self._repeat[0], max(self._repeat[1] + REPEAT_MS, now)
        if self.current and not self.suspended:
            self.current.tick()

    def post_input(self, dispatch: Callable[..., None], *arguments: str | int) -> None:
        """Queue an input event, unless the queue is full, and give the event thread a turn soon."""
        if len(self._queue) < _QUEUE_LIMIT:
            self.post(partial(dispatch, *arguments))
            vm().scheduler.shorten_slice()

    def _dispatch_key(self, action: str, key: str) -> None:
        """A repeat or a release goes to a Displayable only if that one received the press."""
        visible = self.visible
        if visible is None or self.soft_keys.on_key(visible, action, key):
            return
        if action == "press":
            self._pressed_on[key] = visible
        look_up = self._pressed_on.pop if action == "release" else self._pressed_on.get
        if look_up(key, None) is visible:
            visible.on_key(action, key)

    def _dispatch_touch(self, action: str, x: int, y: int) -> None:
        if self.visible and not self.soft_keys.on_touch(self.visible, action, x, y):
            for listener in self.touch_listeners:
                listener(self.visible, action, x, y)
            self.visible.on_touch(action, x, y)

    def end_frame(self) -> None:
        """Render the visible Displayable and its soft keys to the screen, if anything changed."""
        if self.dirty and self.visible and not vm().scheduler.allowance.overdrawn:
            self.dirty = False
            screen = vm().device.screen
            assert screen
            self.visible.render(screen.getGraphics())
            self.soft_keys.render(self.visible, screen.getGraphics())

    # Java methods

    @staticmethod
    @java("static Display getDisplay(MIDlet)")
    def get(_midlet: Object) -> Display:
        return vm().singleton(Display)

    get_current = java_getter("Displayable getCurrent()", "current")

    @java("void setCurrent(Displayable?)", work=costs.SET_CURRENT)
    def set_current_checked(self, displayable: Displayable | None) -> None:
        if displayable and self.current is self.visible:
            displayable.check_may_follow(self.current)
        self.set_current(displayable)

    def set_current(self, displayable: Displayable | None) -> None:
        if displayable is None or displayable is self.current:
            return
        displayable.on_set_current(self.current)
        if self.current is self.visible:  # Otherwise a switch is already queued.
            self.post(self.switch)
        self.current = displayable
        self.soft_keys.reset()

    def switch(self) -> None:
        """Complete a `setCurrent`, by notifying the old Displayable and then the new one."""
        old, new = self.visible, self.current
        if new is not None and self.is_switching:
            self.visible, self.dirty, self._switcher = new, True, vm().scheduler.current
            hiding = partial(sequence, *[old.on_hide] if old else [], report_errors=True)
            sequence(hiding, new.on_show, cleanup=partial(setattr, self, "_switcher", None))

    def suspend(self) -> None:
        """Hide the visible Displayable, as when a call comes in. It runs on the event thread."""
        hidden, self.visible, self.suspended = self.visible, None, True
        self.soft_keys.reset()
        if hidden:
            hidden.on_hide()

    def resume(self) -> None:
        """Show the current Displayable again. It runs on the event thread."""
        self.suspended = False
        self.switch()

    @java("void callSerially(Runnable)")
    def call_serially(self, runnable: Object) -> None:
        vm().heap.charge_host(costs.HOST_BYTES_PER_QUEUED_CALL)
        vm().allocate(costs.QUEUED_CALL_BYTES)
        vm().scheduler.note_query(costs.THREAD_SWITCH)
        if self.visible and vm().device.has(Fix.MIDP_DETAILS):
            self.visible.post_repaints()
        self.post(step(runnable, "void run()"))

    @java("boolean isColor()")
    def is_colour(self) -> bool:
        return vm().device.profile.colour_bits >= 8

    @java("int numColors()")
    def colour_count(self) -> int:
        return 1 << vm().device.profile.colour_bits

    alpha_levels = constant_method("int numAlphaLevels()", result=256)
    border_style = constant_method("int getBorderStyle(boolean)", result=lcdui.Graphics.SOLID)

    @java("boolean vibrate(int)", "boolean flashBacklight(int)")
    def vibrate_or_flash(self, ms: int) -> bool:
        if ms < 0:
            raise IllegalArgumentException("the duration is negative")
        return False

    @java("int getColor(int)")
    def get_colour(self, which: int) -> int:
        if not 0 <= which < len(self.colours):
            raise IllegalArgumentException(f"{which} is not a colour specifier")
        return self.colours[which]

    @java("int getBestImageWidth(int)", "int getBestImageHeight(int)")
    def best_image_size(self, use: int) -> int:
        if use not in (self.LIST_ELEMENT, self.CHOICE_GROUP_ELEMENT, self.ALERT):
            raise IllegalArgumentException(f"{use} is not an image type")
        return vm().device.profile.fonts[1] * (3 if use == self.ALERT else 1)
