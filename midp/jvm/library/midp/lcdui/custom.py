"""CustomItem. The game paints it into an image on the event thread, and the Screen shows that."""

from __future__ import annotations

from functools import partial

from midp import lcdui
from midp.jvm.library.midp.lcdui.canvas import KEY_METHODS, TOUCH_METHODS, Canvas
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.library.midp.lcdui.drawing import Graphics
from midp.jvm.library.midp.lcdui.item import PACKAGE, Item, Size
from midp.jvm.library.midp.lcdui.theme import Span, look
from midp.jvm.runtime.allocation import array_of
from midp.jvm.runtime.calls import call, invoke, sequence, step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import String
from midp.phone.keys import ACTIONS

_TALLEST = 4096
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
    __slots__ = ("_damaged", "_notified", "_picture", "_posted", "_size", "_sized", "_span")

    NONE, TRAVERSE_HORIZONTAL, TRAVERSE_VERTICAL = 0, 1, 2
    KEY_PRESS, KEY_RELEASE, KEY_REPEAT = 4, 8, 0x10
    POINTER_PRESS, POINTER_RELEASE, POINTER_DRAG = 0x20, 0x40, 0x80

    @java("protected new(String!)")
    def __init__(self, label: String | None) -> None:
        super().__init__(label)
        self._picture: lcdui.Image | None = None
        self._size = 0, 0
        self._span: Span | None = None
        self._sized = self._notified = self._posted = False
        self._damaged = True

    def _post(self, signature: str, *arguments: int) -> None:
        vm().singleton(Display).post(step(self, signature, *arguments))

    def tick(self) -> None:
        """It is painted at most once a frame, however often it asks."""
        if not self._notified:
            self._notified = self._damaged = True
            self._post("void showNotify()")
        if self._damaged and not self._posted:
            self._posted = True
            vm().singleton(Display).post(self._refresh)

    def hidden(self) -> None:
        if self._notified:
            self._notified = False
            self._post("void hideNotify()")

    def _refresh(self) -> None:
        self._posted = self._damaged = False
        sequence(self._resize, self._paint)

    def _resize(self) -> None:
        if self._sized:
            return
        self._sized, (width, height) = True, self.locked
        if width < 0:
            width = call(self, "int getPrefContentWidth(int)", height)
        width = max(width, call(self, "int getMinContentWidth()"))
        width = look().room if self.layout & self.LAYOUT_EXPAND else min(width, look().room)
        if height < 0:
            height = call(self, "int getPrefContentHeight(int)", width)
        height = min(max(height, call(self, "int getMinContentHeight()")), _TALLEST)
        before, self._size = self._size, (max(width, 0), max(height, 0))
        if self._size != before:
            invoke(self, "void sizeChanged(int, int)", *self._size)

    def _paint(self) -> None:
        if min(self._size) > 0:
            picture = lcdui.Image.createImage(*self._size)
            g = Graphics(picture.getGraphics())
            paint = step(self, "void paint(Graphics, int, int)", g, *self._size)
            sequence(paint, cleanup=partial(self._show, picture))

    def _show(self, picture: lcdui.Image) -> None:
        self._picture = picture
        self.changed()

    def measure(self, room: int) -> Size:
        return self._size

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        if self._picture and min(size) > 0:
            g.drawImage(self._picture, 0, 0, 0)

    def shares_row(self) -> bool:
        return True

    def takes_focus(self) -> bool:
        return True

    def focus_span(self) -> Span | None:
        return self._span

    def enter(self, direction: int) -> None:
        key = "DOWN" if direction > 0 else "UP"
        vm().singleton(Display).post(partial(self._traverse, ACTIONS[key]))

    def leave(self) -> None:
        self._span = None
        self._post("void traverseOut()")

    def _traverse(self, direction: int) -> bool:
        """Whether the game moved a focus of its own. It may name the part to keep in sight."""
        if not self.owner:
            return False
        part = array_of("[I", (0, 0, *self._size))
        if not call(self, _TRAVERSE, direction, look().room, self.owner.height(), part):
            return False
        assert part is not None
        top = min(max(part.data[1], 0), self._size[1])
        self._span = top, min(top + max(part.data[3], 0), self._size[1])
        return True

    def press(self, key: str) -> bool:
        if key in ("UP", "DOWN", "LEFT", "RIGHT"):
            return self._traverse(ACTIONS[key])
        return key != "FIRE" or not self.default

    def hear(self, action: str, key: str) -> None:
        if key not in ("UP", "DOWN", "LEFT", "RIGHT"):
            self._post(f"void {KEY_METHODS[action]}(int)", vm().device.profile.key_codes[key])

    def touch(self, action: str, x: int, y: int, size: Size) -> bool:
        self._post(f"void {TOUCH_METHODS[action]}(int, int)", x, y)
        return True

    @java("protected void repaint()", "protected void repaint(int, int, int, int)")
    def repaint(self, *_region: int) -> None:
        self._damaged = True

    @java("protected void invalidate()")
    def invalidate(self) -> None:
        self._sized, self._damaged = False, True

    @java("void setPreferredSize(int, int)")
    def lock(self, width: int, height: int) -> None:
        super().lock(width, height)
        self.invalidate()

    @java("protected int getInteractionModes()")
    def interaction_modes(self) -> int:
        return 0xFF

    @java("int getGameAction(int)")
    def game_action(self, code: int) -> int:
        return Canvas().game_action(code)

    @java(
        *(f"protected void {name}(int)" for name in KEY_METHODS.values()),
        *(f"protected void {name}(int, int)" for name in (*TOUCH_METHODS.values(), "sizeChanged")),
        *(f"protected void {name}()" for name in ("showNotify", "hideNotify", "traverseOut")),
    )
    def ignore(self, *_: int) -> None:
        pass

    @java(f"protected {_TRAVERSE}")
    def decline(self, *_: object) -> bool:
        return False
