"""Display and Displayable: what is on the screen, and the thread that brings it events."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from midp import lcdui
from midp.errors import IllegalArgumentException
from midp.jvm.library.midp.lcdui.commands import Command, SoftKeys
from midp.jvm.library.midp.lcdui.theme import ACCENT, BORDER, INK, PAPER, look
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import Step, sequence, step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object, String, null_pointer
from midp.jvm.runtime.scheduler import VmThread
from midp.phone import Event

REPEAT_DELAY_MS, REPEAT_MS = 500, 100
_QUEUE_LIMIT = 1000


@java_class("javax/microedition/lcdui/Ticker")
class Ticker(Object):
    __slots__ = ("string",)

    @java("new(String!)", "void setString(String!)")
    def __init__(self, string: String | None) -> None:
        self.string = string or null_pointer()

    @java("String getString()")
    def get_string(self) -> String:
        return self.string


@java_class("javax/microedition/lcdui/Displayable", abstract=True)
class Displayable(Object):
    """The methods without a Java signature are how the Display works it."""

    __slots__ = ("commands", "listener", "ticker", "title")

    def __init__(self, title: String | None = None) -> None:
        self.title = title
        self.ticker: Ticker | None = None
        self.commands: list[Command] = []
        self.listener: Object | None = None

    def made_current(self, previous: Displayable | None) -> None:
        """At once, within `setCurrent`."""

    def shown(self) -> None:
        """On the event thread, as are `hidden`, `key` and `touch`."""

    def hidden(self) -> None:
        pass

    def key(self, action: str, key: str) -> None:
        """A press, repeat or release of a key named as in input logs."""

    def touch(self, action: str, x: int, y: int) -> None:
        """A touch, drag or lift."""

    def key_moved(self, key: str, down: bool) -> None:
        """At once, however busy the event thread is."""

    def tick(self) -> None:
        """At the start of each frame while it is current, on no thread."""
        if self.ticker:
            self.changed()

    def render(self, g: lcdui.Graphics) -> None:
        """Draw the whole screen, at the end of a frame in which it changed, on no thread."""

    def bar_top(self) -> int:
        """Where the soft keys' labels start: the screen's height if they are not shown."""
        return look().height - look().bar

    def offers(self) -> list[Command]:
        """The commands that are on the soft keys now."""
        return self.commands

    def choose(self, command: Command) -> None:
        """The user has picked a command."""
        if self.listener:
            action = step(self.listener, "void commandAction(Command, Displayable)", command, self)
            vm().singleton(Display).post(action, first=True)

    def changed(self) -> None:
        if self.is_shown():
            vm().singleton(Display).stale = True

    @java("int getWidth()")
    def width(self) -> int:
        return vm().device.profile.canvas[0]

    @java("int getHeight()")
    def height(self) -> int:
        return vm().device.profile.canvas[1]

    @java("boolean isShown()")
    def is_shown(self) -> bool:
        return vm().singleton(Display).current is self

    @java("String getTitle()")
    def get_title(self) -> String | None:
        return self.title

    @java("void setTitle(String!)")
    def set_title(self, title: String | None) -> None:
        self.title = title
        self.changed()

    @java("Ticker getTicker()")
    def get_ticker(self) -> Ticker | None:
        return self.ticker

    @java("void setTicker(Ticker?)")
    def set_ticker(self, ticker: Ticker | None) -> None:
        self.ticker = ticker
        self.changed()

    @java("void addCommand(Command)")
    def add_command(self, command: Command) -> None:
        vm().scheduler.meter(costs.HOST_WORK_PER_ENTRY_SEARCHED * len(self.commands))
        if command not in self.commands:
            self.commands.append(command)
            self.changed()

    @java("void removeCommand(Command?)")
    def remove_command(self, command: Command | None) -> None:
        if command in self.commands:
            self.commands.remove(command)
            self.changed()

    @java("void setCommandListener(CommandListener?)")
    def set_listener(self, listener: Object | None) -> None:
        self.listener = listener
        self.changed()

    @java("protected void sizeChanged(int, int)")
    def size_changed(self, _width: int, _height: int) -> None:
        pass


@java_class("javax/microedition/lcdui/Display")
class Display(Object):
    __slots__ = (
        *("_idle", "_pressed_on", "_queue", "_repeat", "_strand"),
        *("current", "onlookers", "soft_keys", "stale", "visible"),
    )

    LIST_ELEMENT, CHOICE_GROUP_ELEMENT, ALERT = 1, 2, 3
    COLOR_BACKGROUND, COLOR_FOREGROUND, COLOR_HIGHLIGHTED_BACKGROUND = 0, 1, 2
    COLOR_HIGHLIGHTED_FOREGROUND, COLOR_BORDER, COLOR_HIGHLIGHTED_BORDER = 3, 4, 5
    colours = (PAPER, INK, ACCENT, PAPER, BORDER, ACCENT)

    def __init__(self) -> None:
        self.current: Displayable | None = None
        self.visible: Displayable | None = None
        """`current`, once the event thread has told it so."""
        self.stale = False
        """Whether the screen must be rendered again at the end of the frame."""
        self.soft_keys = SoftKeys()
        self.onlookers: list[Callable[[Displayable, str, int, int], None]] = []
        """They see each touch event before the Displayable does."""
        self._queue: deque[Step] = deque()
        self._idle = False
        self._pressed_on: dict[str, Displayable] = {}
        self._repeat: tuple[str, int] | None = None  # the key, and when it is next due
        self._strand = vm().scheduler.start(VmThread("events", self._next, repeats=True))

    def heap_bytes(self) -> int:
        return self.instance_bytes + costs.QUEUED_CALL_BYTES * len(getattr(self, "_queue", ()))

    def host_bytes(self) -> int:
        return costs.HOST_BYTES_PER_QUEUED_CALL * len(getattr(self, "_queue", ()))

    # The event thread

    def post(self, event: Step, first: bool = False) -> None:
        """Have the event thread take a step, after those that are waiting or `first`."""
        (self._queue.appendleft if first else self._queue.append)(event)
        if self._idle:
            self._idle = False
            vm().scheduler.wake(self._strand)

    def holds_up_switch(self) -> bool:
        """Whether a `setCurrent` is waiting for the event thread, and this is that thread."""
        return self.current is not self.visible and vm().scheduler.current is self._strand

    def _next(self) -> None:
        if self._queue:
            self._queue.popleft()()
        else:
            self._idle = True
            vm().scheduler.block()

    # Each frame

    def begin_frame(self, events: Sequence[Event]) -> None:
        now = vm().scheduler.now_ms
        for event in events:
            if not event.key:
                self._post_input(partial(self._touch, event.action, event.x or 0, event.y or 0))
                continue
            down = event.action == "press"
            if self.current and not (down and self.soft_keys.is_open):
                self.current.key_moved(event.key, down)
            if down or (self._repeat and self._repeat[0] == event.key):
                self._repeat = (event.key, now + REPEAT_DELAY_MS) if down else None
            self._post_input(partial(self._key, event.action, event.key))
        if self._repeat and now >= self._repeat[1]:
            self._post_input(partial(self._key, "repeat", self._repeat[0]))
            self._repeat = self._repeat[0], max(self._repeat[1] + REPEAT_MS, now)
        if self.current:
            self.current.tick()

    def _post_input(self, event: Step) -> None:
        if len(self._queue) < _QUEUE_LIMIT:
            self.post(event)
            vm().scheduler.shorten_slice()

    def _key(self, action: str, key: str) -> None:
        """Only a Displayable that saw the press sees the rest of it."""
        shown = self.visible
        if shown is None or self.soft_keys.key(shown, action, key):
            return
        if action == "press":
            self._pressed_on[key] = shown
        if (self._pressed_on.pop if action == "release" else self._pressed_on.get)(
            key, None
        ) is shown:
            shown.key(action, key)

    def _touch(self, action: str, x: int, y: int) -> None:
        if self.visible and not self.soft_keys.touch(self.visible, action, x, y):
            for see in self.onlookers:
                see(self.visible, action, x, y)
            self.visible.touch(action, x, y)

    def end_frame(self) -> None:
        if self.stale and self.visible and not vm().scheduler.allowance.overdrawn:
            self.stale = False
            screen = vm().device.screen
            assert screen
            self.visible.render(screen.getGraphics())
            self.soft_keys.render(self.visible, screen.getGraphics())

    # Java

    @staticmethod
    @java("static Display getDisplay(MIDlet)")
    def get(_midlet: Object) -> Display:
        return vm().singleton(Display)

    @java("Displayable getCurrent()")
    def get_current(self) -> Displayable | None:
        return self.current

    @java("void setCurrent(Displayable?)", work=costs.SET_CURRENT)
    def set_current(self, displayable: Displayable | None) -> None:
        if displayable is None or displayable is self.current:
            return
        displayable.made_current(self.current)
        if self.current is self.visible:  # Else a switch is already waiting.
            self.post(self.switch)
        self.current = displayable
        self.soft_keys.reset()

    def switch(self) -> None:
        """Tell the old and the new Displayable of a `setCurrent`."""
        old, new = self.visible, self.current
        if new is not None and new is not old:
            self.visible, self.stale = new, True
            hiding = [old.hidden] if old else []
            sequence(partial(sequence, *hiding, survive=True), new.shown)

    @java("void callSerially(Runnable)")
    def call_serially(self, runnable: Object) -> None:
        vm().heap.charge_host(costs.HOST_BYTES_PER_QUEUED_CALL)
        vm().allocate(costs.QUEUED_CALL_BYTES)
        self.post(step(runnable, "void run()"))

    @java("boolean isColor()")
    def is_colour(self) -> bool:
        return vm().device.profile.colour_bits >= 8

    @java("int numColors()")
    def colour_count(self) -> int:
        return 1 << vm().device.profile.colour_bits

    @java("int numAlphaLevels()")
    def alpha_levels(self) -> int:
        return 256

    @java("boolean vibrate(int)", "boolean flashBacklight(int)")
    def buzz(self, ms: int) -> bool:
        if ms < 0:
            raise IllegalArgumentException("the duration is negative")
        return False

    @java("int getColor(int)")
    def get_colour(self, which: int) -> int:
        if not 0 <= which < len(self.colours):
            raise IllegalArgumentException(f"{which} is not a colour specifier")
        return self.colours[which]

    @java("int getBorderStyle(boolean)")
    def border_style(self, _highlighted: bool) -> int:
        return lcdui.Graphics.SOLID

    @java("int getBestImageWidth(int)", "int getBestImageHeight(int)")
    def best_image_size(self, use: int) -> int:
        if use not in (self.LIST_ELEMENT, self.CHOICE_GROUP_ELEMENT, self.ALERT):
            raise IllegalArgumentException(f"{use} is not an image type")
        return vm().device.profile.fonts[1] * (3 if use == self.ALERT else 1)
