"""Canvas, and the double buffer that canvases paint into."""

from functools import partial

import numpy as np

from midp import lcdui
from midp.jvm.library.java.members import constant_method
from midp.jvm.library.midp.lcdui.commands import Command
from midp.jvm.library.midp.lcdui.common import PACKAGE
from midp.jvm.library.midp.lcdui.display import Display, Displayable
from midp.jvm.library.midp.lcdui.graphics import Graphics
from midp.jvm.library.midp.lcdui.theme import display_text, get_theme
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import invoke, sequence, step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object
from midp.kernels.masks import Bounds
from midp.lcdui.image import surface_of
from midp.lcdui.raster.surface import Surface
from midp.phone.engine import Fix

KEY_METHODS = {"press": "keyPressed", "repeat": "keyRepeated", "release": "keyReleased"}
TOUCH_METHODS = {"touch": "pointerPressed", "drag": "pointerDragged", "lift": "pointerReleased"}
EVENT_CALLBACKS = (
    *(f"protected void {name}(int)" for name in KEY_METHODS.values()),
    *(f"protected void {name}(int, int)" for name in TOUCH_METHODS.values()),
    *("protected void showNotify()", "protected void hideNotify()"),
)
"""The signatures that Canvas and CustomItem have in common."""
_PRINTED_NAMES = {"STAR": "*", "POUND": "#"}
_PRINTED_NAMES |= {"FIRE": "SELECT", "SOFT_LEFT": "SOFT1", "SOFT_RIGHT": "SOFT2"}
"""The keys that phones and logs name differently. Games find the soft keys by these names."""
_ABSTRACT = "protected void paint(Graphics)"


def _video_memory() -> lcdui.Image:
    """A white image of the screen's size, which is not charged to the heap."""
    width, height = vm().device.profile.screen
    return lcdui.Image(Surface(np.full((height, width), 0xFFFF_FFFF, np.uint32), True), None)


def _copy(source: lcdui.Image, target: lcdui.Image, area: Bounds) -> None:
    left, top, right, bottom = area
    part = slice(top, bottom), slice(left, right)
    surface_of(target).writable_pixels()[part] = surface_of(source).pixels()[part]


class DoubleBuffer:
    """The display's front and back buffers, and the pacing of the pictures that are presented.

    `paint` draws on the back buffer and frames show the front one, so that no frame shows an
    unfinished picture.
    """

    def __init__(self) -> None:
        self.front, self.back = _video_memory(), _video_memory()
        self.back_is_stale = False
        """Whether a GameCanvas has changed the front buffer since the back one was painted."""
        self.graphics = Graphics(self.back.getGraphics())
        self.lock = Object()
        self.painting: Bounds | None = None
        """The area to present when the `paint` in progress returns."""
        self.pictures = 0  # how many have been presented
        self._last_ms = -costs.PICTURE_MS
        self._sleep_count = self._pictures_since_sleep = 0

    def present(self, source: lcdui.Image, area: Bounds) -> None:
        """Copy part of a finished picture to the front buffer."""
        _copy(source, self.front, area)
        self.pictures += 1
        self.back_is_stale |= source is not self.back
        vm().singleton(Display).dirty = True
        if observer := vm().device.observer:
            observer.picture_shown()

    def note_screen_change(self) -> None:
        """Showing another Canvas keeps the display busy for as long as a picture does."""
        self._last_ms = max(self._last_ms, vm().scheduler.now_ms)

    def throttle(self, area: Bounds) -> None:
        """Block until the display has had time for a picture of this size."""
        scheduler = vm().scheduler
        self._pictures_since_sleep += 1
        if self._sleep_count != scheduler.sleep_count:
            self._sleep_count, self._pictures_since_sleep = scheduler.sleep_count, 0
        is_busy = self._pictures_since_sleep >= costs.BUSY_PICTURES
        whole_ms = costs.PICTURE_MS if is_busy else costs.PACED_PICTURE_MS
        width, height = vm().device.profile.canvas
        left, top, right, bottom = area
        needed_ms = whole_ms * (right - left) * (bottom - top) // (width * height)
        self._last_ms = max(self._last_ms + min(max(needed_ms, 1), whole_ms), scheduler.now_ms)
        if self._last_ms > scheduler.now_ms:
            scheduler.block(self._last_ms - scheduler.now_ms)


@java_class(f"{PACKAGE}/Canvas", abstract=True, declares=_ABSTRACT, constants=lcdui.Canvas)
class Canvas(Displayable):
    __slots__ = ("_damage", "_key_map", "_notified_size", "_repaint_posted", "full_screen")

    @java("protected new()")
    def __init__(self) -> None:
        super().__init__()
        self.full_screen = self._repaint_posted = False
        self._damage: Bounds | None = None
        self._key_map = lcdui.Canvas()
        self._notified_size = None if vm().device.has(Fix.MIDP_DETAILS) else self._size()

    def _size(self) -> tuple[int, int]:
        profile = vm().device.profile
        return profile.full_canvas if self.full_screen else profile.canvas

    @java("int getWidth()")
    def width(self) -> int:
        return self._size()[0]

    @java("int getHeight()")
    def height(self) -> int:
        return self._size()[1]

    @java("void setFullScreenMode(boolean)")
    def set_full_screen(self, full: bool) -> None:
        before, self.full_screen = self._size(), bool(full)
        if self._size() != before and self.is_shown():
            vm().singleton(Display).post(self._notify_size)
            self.repaint()

    def _notify_size(self) -> None:
        """Call `sizeChanged` if the size is not the one that the game was last told."""
        if self._notified_size != self._size():
            self._notified_size = self._size()
            invoke(self, "void sizeChanged(int, int)", *self._notified_size)

    @java("boolean isShown()")
    def is_shown_or_painting(self) -> bool:
        """Within `paint` it is shown, even if `setCurrent` has already named another screen."""
        if self.is_shown():
            return True
        if vm().singleton(Display).visible is not self or not vm().device.has(Fix.MIDP_DETAILS):
            return False
        return vm().scheduler.holds(vm().singleton(DoubleBuffer).lock)

    # Events

    def on_show(self) -> None:
        resizing = partial(sequence, self._notify_size, report_errors=True)
        sequence(resizing, step(self, "void showNotify()"), cleanup=self._paint_first)

    def _paint_first(self) -> None:
        """Queue the first paint, ahead of any `callSerially`.

        It is queued rather than run, so that a thread started with the canvas gets a turn first.
        """
        vm().singleton(DoubleBuffer).note_screen_change()
        self._damage = self._clipped()
        vm().singleton(Display).post(self._paint_damage, first=True)

    def on_hide(self) -> None:
        invoke(self, "void hideNotify()")

    def on_key(self, action: str, key: str) -> None:
        invoke(self, f"void {KEY_METHODS[action]}(int)", vm().device.profile.key_codes[key])

    def on_touch(self, action: str, x: int, y: int) -> None:
        invoke(self, f"void {TOUCH_METHODS[action]}(int, int)", x, y)

    ignore_event = constant_method(*EVENT_CALLBACKS)

    has_feature = constant_method(
        "boolean isDoubleBuffered()", "boolean hasRepeatEvents()", result=True
    )

    @java("boolean hasPointerEvents()", "boolean hasPointerMotionEvents()")
    def has_touch(self) -> bool:
        """Only what the phone says: a touch that is in the input arrives on any phone."""
        return vm().device.profile.touch

    @java("int getGameAction(int)")
    def game_action(self, code: int) -> int:
        """Phones returned 0 for a key code that they did not have, and games rely on it."""
        known = code in vm().device.profile.key_codes.values()
        return self._key_map.getGameAction(code) if known else 0

    @java("int getKeyCode(int)")
    def key_code(self, action: int) -> int:
        return self._key_map.getKeyCode(action)

    @java("String getKeyName(int)")
    def key_name(self, code: int) -> str:
        name = self._key_map.getKeyName(code)
        return _PRINTED_NAMES.get(name, name) if vm().device.has(Fix.PHONE_IDENTITY) else name

    # Painting

    def render(self, g: lcdui.Graphics) -> None:
        g.setColor(0xFFFFFF)
        g.fillRect(0, self.height(), *vm().device.profile.screen)
        self._render_heading(g)
        g.setClip(0, 0, *self._size())
        g.drawImage(vm().singleton(DoubleBuffer).front, 0, 0, 0)

    def _render_heading(self, g: lcdui.Graphics) -> None:
        """Draw the title and the ticker below the picture, if there is room for them."""
        theme, y = get_theme(), self.soft_keys_top()
        if self.title and y - theme.bar_height >= self.height():
            y -= theme.bar_height
            theme.draw_title(g, y, display_text(self.title))
        if self.ticker and y - theme.line_height >= self.height():
            theme.draw_ticker(g, y - theme.line_height, display_text(self.ticker.string))

    def soft_keys_top(self) -> int:
        """On a phone that leaves no room for the soft key bar, the bar covers the picture."""
        theme, spare = get_theme(), get_theme().height - self.height()
        if self.full_screen or (spare < theme.line_height and not self.available_commands()):
            return theme.height
        has_heading = (self.title or self.ticker) and spare >= theme.bar_height + theme.line_height
        if spare < theme.line_height or has_heading:
            return theme.height - theme.bar_height
        return self.height()

    def available_commands(self) -> list[Command]:
        """Without a command listener, the soft keys go to `keyPressed` instead."""
        return self.commands if self.listener else []

    def _clipped(self, *region: int) -> Bounds | None:
        """The part of an (x, y, width, height) that is on the canvas, or None if none of it is.

        With no arguments, the whole canvas.
        """
        width, height = self._size()
        if not region:
            return 0, 0, width, height
        x, y, w, h = region
        left, top, right, bottom = max(x, 0), max(y, 0), min(x + w, width), min(y + h, height)
        return (left, top, right, bottom) if left < right and top < bottom else None

    @java("void repaint()", "void repaint(int, int, int, int)", work=costs.REPAINT)
    def repaint(self, *region: int) -> None:
        new, old = self._clipped(*region), self._damage
        if new is None or not self.is_shown():
            return vm().scheduler.note_idle_repaint()
        if old:
            new = min(new[0], old[0]), min(new[1], old[1]), max(new[2], old[2]), max(new[3], old[3])
        self._damage = new
        if self._repaint_posted:
            vm().scheduler.shorten_slice()
        else:
            self._repaint_posted = True
            vm().singleton(Display).post(self._paint_posted)
        return vm().scheduler.note_idle_repaint() if old else None

    def _paint_posted(self) -> None:
        self._repaint_posted = False
        self._paint_damage()

    @java("void serviceRepaints()")
    def service_repaints(self) -> None:
        """Paint on the caller's thread.

        The caller may hold locks that `paint` needs, or may be keeping the event thread busy.
        For the same reason it completes a `setCurrent` itself, as for a splash screen. That
        picture is part of the change of screen, so it does not wait for the display again.
        """
        display = vm().singleton(Display)
        is_next = display.is_switching and display.current is self
        if display.caller_blocks_switch():
            sequence(display.switch, self._paint_damage)
        elif is_next and vm().device.has(Fix.MIDP_DETAILS):
            switch = partial(sequence, display.switch, report_errors=True)
            sequence(switch, partial(self._paint_damage, waits=False))
        elif not display.may_paint(self):
            vm().scheduler.yield_()
        elif not vm().scheduler.holds(vm().singleton(DoubleBuffer).lock):
            self._paint_damage()

    def _paint_damage(self, waits: bool = True) -> None:
        """If a repaint is pending: take the paint lock, wait for the display, and call `paint`."""
        if self._damage:
            buffers, scheduler = vm().singleton(DoubleBuffer), vm().scheduler
            sequence(
                partial(scheduler.enter, buffers.lock),
                *([self._wait_to_paint] if waits else []),
                self._begin_paint,
                cleanup=self._end_paint,
                report_errors=True,
            )

    def _wait_to_paint(self) -> None:
        if self._damage:
            vm().singleton(DoubleBuffer).throttle(self._damage)

    def _begin_paint(self) -> None:
        buffers, area, self._damage = vm().singleton(DoubleBuffer), self._damage, None
        if area is None or not vm().singleton(Display).may_paint(self):
            return
        if buffers.back_is_stale:
            buffers.back_is_stale = False
            _copy(buffers.front, buffers.back, (0, 0, *vm().device.profile.screen))
        # Games widen the clip and draw outside it, and phones showed that too.
        buffers.painting = self._clipped()
        g = buffers.graphics.peer = buffers.back.getGraphics()
        g.setClip(area[0], area[1], area[2] - area[0], area[3] - area[1])
        invoke(self, "void paint(Graphics)", buffers.graphics)

    def _end_paint(self) -> None:
        buffers = vm().singleton(DoubleBuffer)
        area, buffers.painting = buffers.painting, None
        if area and not buffers.back_is_stale:  # Otherwise `paint` flushed a GameCanvas.
            buffers.present(buffers.back, area)
        vm().scheduler.leave(buffers.lock)
