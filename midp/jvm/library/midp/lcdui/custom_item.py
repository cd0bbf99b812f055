"""CustomItem. The game paints it into an image on the event thread, and the Screen draws that."""

from functools import partial

from midp import lcdui
from midp.jvm.library.java.members import constant_method
from midp.jvm.library.midp.lcdui.canvas import (
    EVENT_CALLBACKS,
    KEY_METHODS,
    TOUCH_METHODS,
    Canvas,
    DoubleBuffer,
)
from midp.jvm.library.midp.lcdui.common import PACKAGE
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.library.midp.lcdui.graphics import Graphics
from midp.jvm.library.midp.lcdui.item import Item, Size
from midp.jvm.library.midp.lcdui.theme import Span, get_theme
from midp.jvm.runtime.allocation import array_of
from midp.jvm.runtime.calls import call, invoke, sequence, step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import String
from midp.phone.engine import Fix
from midp.phone.keys import ACTIONS

_MAX_HEIGHT = 4096
_TRAVERSE = "boolean traverse(int, int, int, int[])"
_ABSTRACT = """
    protected int getMinContentWidth()
    protected int getMinContentHeight()
    protected int getPrefContentWidth(int)
    protected int getPrefContentHeight(int)
    protected void paint(Graphics, int, int)
"""


@java_class(f"{PACKAGE}/CustomItem", abstract=True, declares=_ABSTRACT)
class CustomItem(Item):
    __slots__ = (
        *("_damaged", "_is_entered", "_is_measuring", "_is_shown", "_must_traverse", "_picture"),
        *("_posted", "_size", "_sized", "_span"),
    )

    NONE, TRAVERSE_HORIZONTAL, TRAVERSE_VERTICAL = 0, 1, 2
    KEY_PRESS, KEY_RELEASE, KEY_REPEAT = 4, 8, 0x10
    POINTER_PRESS, POINTER_RELEASE, POINTER_DRAG = 0x20, 0x40, 0x80

    @java("protected new(String!)")
    def __init__(self, label: String | None) -> None:
        super().__init__(label)
        self._picture: lcdui.Image | None = None
        self._size = 0, 0
        self._span: Span | None = None
        self._sized = self._is_shown = self._posted = False
        self._damaged = True
        self._is_entered = False  # whether it has had `traverse` since it last had `traverseOut`
        self._is_measuring = self._must_traverse = False

    def _post(self, signature: str, *arguments: int) -> None:
        vm().singleton(Display).post(step(self, signature, *arguments))

    def tick(self) -> None:
        """Queue `showNotify`, `traverse` and `paint` as needed."""
        if not self._is_shown:
            self._is_shown = self._damaged = True
            if vm().device.has(Fix.MIDP_DETAILS):
                vm().singleton(Display).post(self._resize)
            self._post("void showNotify()")
        has_focus = self.owner and self.owner.focus is self
        if has_focus and not self._posted and (self._must_traverse or not self._is_entered):
            vm().singleton(Display).post(self._resize)
            self._enter(self.NONE)
        if self._damaged and not self._posted:
            self._posted = True
            vm().singleton(Display).post(self._refresh)

    def post_repaint(self) -> None:
        """Queue a paint before the next frame. It is throttled to the display's speed."""
        if self._is_shown and self._damaged and not self._posted:
            self._posted, display = True, vm().singleton(Display)
            display.post(partial(vm().singleton(DoubleBuffer).throttle, (0, 0, *self._size)))
            display.post(self._refresh)

    def on_hide(self) -> None:
        if vm().device.has(Fix.MIDP_DETAILS):
            self.on_blur()
        if self._is_shown:
            self._is_shown = False
            self._post("void hideNotify()")

    def _refresh(self) -> None:
        self._posted = self._damaged = False
        sequence(self._resize, self._paint)

    def _resize(self) -> None:
        """Ask the game for the content's size, unless it is known and has not been invalidated."""
        if self._sized:
            return
        self._sized = True
        before, self._size = self._size, self._preferred_content()
        if self._size != before:
            invoke(self, "void sizeChanged(int, int)", *self._size)

    def _preferred_content(self) -> Size:
        width, height = self.locked_size
        if width < 0:
            width = call(self, "int getPrefContentWidth(int)", height)
        width = max(width, call(self, "int getMinContentWidth()"))
        if self.layout & self.LAYOUT_EXPAND or width > get_theme().content_width:
            width = get_theme().content_width
        if height < 0:
            height = call(self, "int getPrefContentHeight(int)", width)
        height = min(max(height, call(self, "int getMinContentHeight()")), _MAX_HEIGHT)
        return max(width, 0), max(height, 0)

    def _paint(self) -> None:
        if min(self._size) > 0:
            picture = lcdui.Image.createImage(*self._size)
            g = Graphics(picture.getGraphics())
            paint = step(self, "void paint(Graphics, int, int)", g, *self._size)
            sequence(paint, cleanup=partial(self._show, picture))

    def _show(self, picture: lcdui.Image) -> None:
        self._picture = picture
        self.mark_dirty()

    def measure(self, max_width: int) -> Size:
        return self._size

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        if self._picture and min(size) > 0:
            g.drawImage(self._picture, 0, 0, 0)

    def shares_row(self) -> bool:
        return True

    def is_focusable(self) -> bool:
        return True

    def focus_span(self) -> Span | None:
        return self._span

    def on_focus(self, direction: int) -> None:
        self._enter(ACTIONS["DOWN" if direction > 0 else "UP"])

    def _enter(self, direction: int) -> None:
        self._is_entered, self._must_traverse = True, False
        vm().singleton(Display).post(partial(self._traverse, direction))

    def on_blur(self) -> None:
        self._span = None
        if self._is_entered:
            self._is_entered = False
            self._post("void traverseOut()")

    def _traverse(self, direction: int) -> bool:
        """Call the game's `traverse`, and return whether the focus stays within the item.

        The game may also give the part of the item that must stay visible.
        """
        if not self.owner:
            return False
        visible_rect = array_of("[I", (0, 0, *self._size))
        viewport = get_theme().content_width, self.owner.height()
        if not call(self, _TRAVERSE, direction, *viewport, visible_rect):
            return False
        assert visible_rect is not None
        top = min(max(visible_rect.data[1], 0), self._size[1])
        self._span = top, min(top + max(visible_rect.data[3], 0), self._size[1])
        return True

    def on_key_press(self, key: str) -> bool:
        if key in ("UP", "DOWN", "LEFT", "RIGHT"):
            return self._traverse(ACTIONS[key])
        return key != "FIRE" or not self.default_command

    def on_key(self, action: str, key: str) -> None:
        if key not in ("UP", "DOWN", "LEFT", "RIGHT"):
            self._post(f"void {KEY_METHODS[action]}(int)", vm().device.profile.key_codes[key])

    def on_touch(self, action: str, x: int, y: int, size: Size) -> bool:
        if action in TOUCH_METHODS:  # and not the Screen's "tap"
            self._post(f"void {TOUCH_METHODS[action]}(int, int)", x, y)
        return True

    @java("protected void repaint()", "protected void repaint(int, int, int, int)")
    def repaint(self, *_region: int) -> None:
        self._damaged = True

    @java("protected void invalidate()")
    def invalidate(self) -> None:
        self._sized, self._damaged = False, True
        self._must_traverse = vm().device.has(Fix.MIDP_DETAILS)

    @java("void setPreferredSize(int, int)")
    def set_preferred_size(self, width: int, height: int) -> None:
        super().set_preferred_size(width, height)
        self.invalidate()

    def reported_content(self, is_minimum: bool) -> Size:
        """The game is asked, unless it is asking from within its own answer."""
        if self._is_measuring or not vm().device.has(Fix.MIDP_DETAILS):
            return self._size
        self._is_measuring = True
        try:
            return self._minimum_content() if is_minimum else self._preferred_content()
        finally:
            self._is_measuring = False

    def _minimum_content(self) -> Size:
        width, height = (call(self, f"int getMinContent{side}()") for side in ("Width", "Height"))
        return min(max(width, 0), get_theme().content_width), min(max(height, 0), _MAX_HEIGHT)

    @java("protected int getInteractionModes()")
    def interaction_modes(self) -> int:
        """Every kind of traversal and key event, and on a touch screen of pointer event too."""
        pointer = self.POINTER_PRESS | self.POINTER_RELEASE | self.POINTER_DRAG
        return 0xFF if vm().device.profile.touch else 0xFF & ~pointer

    traverse = constant_method(f"protected {_TRAVERSE}", result=False)
    ignore_event = constant_method(
        *EVENT_CALLBACKS, "protected void sizeChanged(int, int)", "protected void traverseOut()"
    )

    @java("int getGameAction(int)")
    def game_action(self, code: int) -> int:
        return Canvas().game_action(code)
