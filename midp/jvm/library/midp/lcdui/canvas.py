"""Canvas and GameCanvas, and the panel that their pictures go to."""

from functools import partial

import numpy as np

from midp import game, lcdui
from midp.jvm.library.midp.lcdui.commands import Command
from midp.jvm.library.midp.lcdui.display import Display, Displayable
from midp.jvm.library.midp.lcdui.drawing import Graphics
from midp.jvm.library.midp.lcdui.theme import look, shown_text
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import invoke, sequence, step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object
from midp.kernels.masks import Box
from midp.lcdui.raster.surface import Surface

KEY_METHODS = {"press": "keyPressed", "repeat": "keyRepeated", "release": "keyReleased"}
TOUCH_METHODS = {"touch": "pointerPressed", "drag": "pointerDragged", "lift": "pointerReleased"}


def _video_memory() -> lcdui.Image:
    """A white image of the screen's size, which is not on the heap."""
    width, height = vm().device.profile.screen
    return lcdui.Image(Surface(np.full((height, width), 0xFFFF_FFFF, np.uint32), True), None)


def _copy(source: lcdui.Image, target: lcdui.Image, box: Box) -> None:
    left, top, right, bottom = box
    area = slice(top, bottom), slice(left, right)
    target._surface.canvas()[area] = source._surface.pixels()[area]


class Panel:
    """Holds the last finished picture, so that a frame never shows half a `paint`."""

    def __init__(self) -> None:
        self.picture, self.draft = _video_memory(), _video_memory()
        self.draft_is_behind = False
        self.graphics = Graphics(self.draft.getGraphics())
        self.lock = Object()
        self.painting: Box | None = None
        self._last_ms = -costs.PICTURE_MS
        self._sleep_count = self._pictures_awake = 0

    def show(self, source: lcdui.Image, box: Box) -> None:
        _copy(source, self.picture, box)
        self.draft_is_behind |= source is not self.draft
        vm().singleton(Display).stale = True
        if observer := vm().device.observer:
            observer.picture_shown()

    def change_screens(self) -> None:
        """That keeps the display as busy as a picture does."""
        self._last_ms = max(self._last_ms, vm().scheduler.now_ms)

    def wait_for_turn(self, box: Box) -> None:
        """Block until the display has had time for a picture of that size."""
        scheduler = vm().scheduler
        self._pictures_awake = (
            self._pictures_awake + 1 if self._sleep_count == scheduler.sleep_count else 0
        )
        self._sleep_count = scheduler.sleep_count
        is_busy = self._pictures_awake >= costs.BUSY_PICTURES
        whole_ms = costs.PICTURE_MS if is_busy else costs.PACED_PICTURE_MS
        width, height = vm().device.profile.canvas
        share = whole_ms * (box[2] - box[0]) * (box[3] - box[1]) // (width * height)
        self._last_ms = max(self._last_ms + min(max(share, 1), whole_ms), scheduler.now_ms)
        if self._last_ms > scheduler.now_ms:
            scheduler.block(self._last_ms - scheduler.now_ms)


@java_class(
    "javax/microedition/lcdui/Canvas",
    abstract=True,
    declares="protected void paint(Graphics)",
    constants=lcdui.Canvas,
)
class Canvas(Displayable):
    __slots__ = ("_damage", "_keys", "_repaint_posted", "_told_size", "full_screen")

    @java("protected new()")
    def __init__(self) -> None:
        super().__init__()
        self.full_screen = self._repaint_posted = False
        self._damage: Box | None = None
        self._keys = lcdui.Canvas()
        self._told_size = self._size()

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
            vm().singleton(Display).post(self._tell_size)
            self.repaint()

    def _tell_size(self) -> None:
        if self._told_size != self._size():
            self._told_size = self._size()
            invoke(self, "void sizeChanged(int, int)", *self._told_size)

    # Events

    def shown(self) -> None:
        resizing = partial(sequence, self._tell_size, survive=True)
        sequence(resizing, step(self, "void showNotify()"), cleanup=self._paint_first)

    def _paint_first(self) -> None:
        """Before any callSerially, but after a thread started with the canvas has had a turn."""
        vm().singleton(Panel).change_screens()
        self._damage = self._within()
        vm().singleton(Display).post(self._paint_damage, first=True)

    def hidden(self) -> None:
        invoke(self, "void hideNotify()")

    def key(self, action: str, key: str) -> None:
        invoke(self, f"void {KEY_METHODS[action]}(int)", vm().device.profile.key_codes[key])

    def touch(self, action: str, x: int, y: int) -> None:
        invoke(self, f"void {TOUCH_METHODS[action]}(int, int)", x, y)

    @java(
        *(f"protected void {name}(int)" for name in KEY_METHODS.values()),
        *(f"protected void {name}(int, int)" for name in TOUCH_METHODS.values()),
        *("protected void showNotify()", "protected void hideNotify()"),
    )
    def ignore(self, *_: int) -> None:
        pass

    @java(
        *("boolean isDoubleBuffered()", "boolean hasRepeatEvents()"),
        *("boolean hasPointerEvents()", "boolean hasPointerMotionEvents()"),
    )
    def yes(self) -> bool:
        return True

    @java("int getGameAction(int)")
    def game_action(self, code: int) -> int:
        """Phones answered 0 for a code that they had no key for, and games rely on it."""
        known = code in vm().device.profile.key_codes.values()
        return self._keys.getGameAction(code) if known else 0

    @java("int getKeyCode(int)")
    def key_code(self, action: int) -> int:
        return self._keys.getKeyCode(action)

    @java("String getKeyName(int)")
    def key_name(self, code: int) -> str:
        return self._keys.getKeyName(code)

    # Painting

    def render(self, g: lcdui.Graphics) -> None:
        g.setColor(0xFFFFFF)
        g.fillRect(0, self.height(), *vm().device.profile.screen)
        self._render_heading(g)
        g.setClip(0, 0, *self._size())
        g.drawImage(vm().singleton(Panel).picture, 0, 0, 0)

    def _render_heading(self, g: lcdui.Graphics) -> None:
        """The picture is at the top of the screen, so these go under it, if there is room."""
        sizes, y = look(), self.bar_top()
        if self.title and y - sizes.bar >= self.height():
            y -= sizes.bar
            sizes.title(g, y, shown_text(self.title))
        if self.ticker and y - sizes.line >= self.height():
            sizes.ticker(g, y - sizes.line, shown_text(self.ticker.string))

    def bar_top(self) -> int:
        """On a phone that leaves no room for the labels, they cover the picture."""
        sizes, spare = look(), look().height - self.height()
        if self.full_screen or (spare < sizes.line and not self.offers()):
            return sizes.height
        if spare < sizes.line or (spare >= sizes.bar + sizes.line and (self.title or self.ticker)):
            return sizes.height - sizes.bar
        return self.height()

    def offers(self) -> list[Command]:
        """With nobody listening for commands, the soft keys are left to `keyPressed`."""
        return self.commands if self.listener else []

    def _within(self, *region: int) -> Box | None:
        """The edges of an (x, y, width, height), or of the whole canvas, cut to the canvas."""
        width, height = self._size()
        if not region:
            return 0, 0, width, height
        x, y, w, h = region
        box = max(x, 0), max(y, 0), min(x + w, width), min(y + h, height)
        return box if box[0] < box[2] and box[1] < box[3] else None

    @java("void repaint()", "void repaint(int, int, int, int)", work=costs.REPAINT)
    def repaint(self, *region: int) -> None:
        box, old = self._within(*region), self._damage
        if box is None or not self.is_shown():
            return
        if old:
            box = min(box[0], old[0]), min(box[1], old[1]), max(box[2], old[2]), max(box[3], old[3])
        self._damage = box
        if self._repaint_posted:
            vm().scheduler.shorten_slice()
        else:
            self._repaint_posted = True
            vm().singleton(Display).post(self._paint_posted)

    def _paint_posted(self) -> None:
        self._repaint_posted = False
        self._paint_damage()

    @java("void serviceRepaints()")
    def service_repaints(self) -> None:
        """The caller paints, so a game may hold locks that `paint` needs, or the event thread."""
        display = vm().singleton(Display)
        if display.holds_up_switch():
            sequence(display.switch, self._paint_damage)
        elif display.visible is not self:
            vm().scheduler.yield_()
        elif not vm().scheduler.holds(vm().singleton(Panel).lock):
            self._paint_damage()

    def _paint_damage(self) -> None:
        if self._damage:
            panel, scheduler = vm().singleton(Panel), vm().scheduler
            sequence(
                partial(scheduler.enter, panel.lock),
                self._wait_to_paint,
                self._begin_paint,
                cleanup=self._end_paint,
                survive=True,
            )

    def _wait_to_paint(self) -> None:
        if self._damage:
            vm().singleton(Panel).wait_for_turn(self._damage)

    def _begin_paint(self) -> None:
        panel, box, self._damage = vm().singleton(Panel), self._damage, None
        if box is None or vm().singleton(Display).visible is not self:
            return
        if panel.draft_is_behind:
            panel.draft_is_behind = False
            _copy(panel.picture, panel.draft, (0, 0, *vm().device.profile.screen))
        # Games widen the clip and draw outside it, and phones showed that too.
        panel.painting = self._within()
        g = panel.graphics.peer = panel.draft.getGraphics()
        g.setClip(box[0], box[1], box[2] - box[0], box[3] - box[1])
        invoke(self, "void paint(Graphics)", panel.graphics)

    def _end_paint(self) -> None:
        panel = vm().singleton(Panel)
        box, panel.painting = panel.painting, None
        if box and not panel.draft_is_behind:  # Else it flushed a GameCanvas while painting.
            panel.show(panel.draft, box)
        vm().scheduler.leave(panel.lock)


@java_class("javax/microedition/lcdui/game/GameCanvas", abstract=True, constants=game.GameCanvas)
class GameCanvas(Canvas):
    __slots__ = ("_buffer", "_held", "_latched", "_suppresses")

    @java("protected new(boolean)")
    def __init__(self, suppresses: bool) -> None:
        super().__init__()
        self._buffer = lcdui.Image.createImage(*vm().device.profile.screen)
        self._suppresses = suppresses
        self._held: dict[str, int] = {}
        self._latched = 0

    def made_current(self, previous: Displayable | None) -> None:
        self._held, self._latched = {}, 0

    def key_moved(self, key: str, down: bool) -> None:
        action = vm().device.profile.actions.get(key)
        if down and action:
            self._held[key] = 1 << action
            self._latched |= 1 << action
        else:
            self._held.pop(key, None)

    def key(self, action: str, key: str) -> None:
        if not (self._suppresses and key in vm().device.profile.actions):
            super().key(action, key)

    @java("int getKeyStates()", work=costs.GET_KEY_STATES)
    def key_states(self) -> int:
        states, self._latched = self._latched | sum(set(self._held.values())), 0
        return states if self.is_shown() else 0

    @java("protected Graphics getGraphics()")
    def get_graphics(self) -> Graphics:
        return Graphics(self._buffer.getGraphics())

    @java("void paint(Graphics)")
    def paint(self, g: Graphics) -> None:
        g.peer.drawImage(self._buffer, 0, 0, 0)

    @java(
        "void flushGraphics()", "void flushGraphics(int, int, int, int)", work=costs.FLUSH_GRAPHICS
    )
    def flush(self, *region: int) -> None:
        panel, display, box = vm().singleton(Panel), vm().singleton(Display), self._within(*region)
        if display.holds_up_switch():  # The game's loop is in an event handler.
            sequence(display.switch, partial(GameCanvas.flush, self, *region))
        elif box:
            if display.current is self:
                panel.show(self._buffer, box)
            panel.wait_for_turn(box)
