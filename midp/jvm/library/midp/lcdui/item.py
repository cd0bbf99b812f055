"""Item: one thing on a Screen, which measures and draws itself and may take keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from midp.errors import IllegalArgumentException, IllegalStateException
from midp.jvm.library.midp.lcdui.commands import Command
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.library.midp.lcdui.theme import Span, look, shown_text, wrap
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.heap import HostData
from midp.jvm.runtime.objects import Object, String, java_error
from midp.lcdui import Font, Graphics

if TYPE_CHECKING:
    from midp.jvm.library.midp.lcdui.screen import Screen

PACKAGE = "javax/microedition/lcdui"
_LAYOUT_BITS = 0x7F33

Size = tuple[int, int]

java_interface(f"{PACKAGE}/ItemCommandListener", "void commandAction(Command, Item)")
java_interface(f"{PACKAGE}/ItemStateListener", "void itemStateChanged(Item)")


def check_index(index: int, count: int) -> int:
    if not 0 <= index < count:
        raise java_error("java/lang/IndexOutOfBoundsException", f"{index} is not below {count}")
    return index


class Paragraph(HostData):
    """Wrapped text, which is wrapped again only when it changes."""

    __slots__ = ("_key", "_weight", "font", "lines", "size", "text")

    def __init__(self) -> None:
        self._key: object = None
        self._weight = 0  # its characters, and its lines as characters

    def host_bytes(self) -> int:
        return costs.HOST_BYTES_PER_WRAPPED_CHAR * self._weight

    def fit(self, text: str, font: Font, room: int) -> Size:
        if self._key != (text, font, room):
            self._key, self.text, self.font = (text, font, room), text, font
            self.lines = wrap(text, font, room)
            widest = max(font.stringWidth(text[start:end].rstrip()) for start, end in self.lines)
            self.size = min(widest, room), len(self.lines) * font.getHeight()
            self._weight = len(text) + costs.EXTRA_CHARS_PER_WRAPPED_LINE * len(self.lines)
            vm().scheduler.meter(costs.HOST_WORK_PER_WRAPPED_CHAR * self._weight)
            vm().heap.charge_host_unchecked(self.host_bytes())
        look().use_page(self._weight - len(text))
        return self.size

    def draw(self, g: Graphics, x: int, y: int, align: int = 0) -> None:
        """The lines that the clip touches. `align` is 0, 1 or 2 halves across."""
        height = self.font.getHeight()
        first = max((g.getClipY() - y) // height, 0)
        g.setFont(self.font)
        for row in range(first, min(first + g.getClipHeight() // height + 2, len(self.lines))):
            line = self.text[slice(*self.lines[row])].rstrip()
            spare = self.size[0] - self.font.stringWidth(line) if align else 0
            g.drawString(line, x + spare * align // 2, y + row * height, 0)


@java_class(f"{PACKAGE}/Item", abstract=True)
class Item(Object):
    """The methods without a Java signature are how its Screen works it.

    Their coordinates start at the top left of the content, which is under the label.
    """

    __slots__ = ("caption", "commands", "default", "label", "layout", "listener", "locked", "owner")

    LAYOUT_DEFAULT, LAYOUT_LEFT, LAYOUT_RIGHT, LAYOUT_CENTER = 0, 1, 2, 3
    LAYOUT_TOP, LAYOUT_BOTTOM, LAYOUT_VCENTER = 0x10, 0x20, 0x30
    LAYOUT_NEWLINE_BEFORE, LAYOUT_NEWLINE_AFTER = 0x100, 0x200
    LAYOUT_SHRINK, LAYOUT_EXPAND, LAYOUT_VSHRINK, LAYOUT_VEXPAND = 0x400, 0x800, 0x1000, 0x2000
    LAYOUT_2 = 0x4000
    PLAIN, HYPERLINK, BUTTON = 0, 1, 2

    instance_bytes, host_instance_bytes = costs.ITEM_BYTES, costs.HOST_BYTES_PER_ITEM
    draws_focus = False
    """Whether it shows the focus itself. Otherwise the Screen tints it."""

    def __init__(self, label: String | None) -> None:
        self.label, self.caption = label, Paragraph()
        self.owner: Screen | None = None
        self.layout, self.locked = 0, (-1, -1)
        self.commands: list[Command] = []
        self.default: Command | None = None
        self.listener: Object | None = None

    def measure(self, room: int) -> Size:
        return room, 0

    def draw(self, g: Graphics, size: Size, focused: bool) -> None:
        """It has just been measured."""

    def shares_row(self) -> bool:
        return False

    def takes_focus(self) -> bool:
        return bool(self.commands)

    def focus_span(self) -> Span | None:
        """The top and bottom of the part that must be in sight, if that is not all of it."""
        return None

    def enter(self, direction: int) -> None:
        """The focus has come from above (1) or below (-1)."""

    def leave(self) -> None:
        pass

    def press(self, key: str) -> bool:
        """Whether it has a use for a press or repeat. On the event thread, as are the next two."""
        return False

    def hear(self, action: str, key: str) -> None:
        """Every key event while it has the focus, whoever has a use for it."""

    def touch(self, action: str, x: int, y: int, size: Size) -> bool:
        """Whether it takes a touch, drag or lift; or a "tap", if it did not take the touch."""
        return False

    def tick(self) -> None:
        """Each frame while its Screen is current, on no thread."""

    def hidden(self) -> None:
        pass

    def note(self) -> str:
        """For the corner of the title bar, while it has the focus."""
        return ""

    def changed(self) -> None:
        if self.owner:
            self.owner.changed()

    def edited(self) -> None:
        """The user has changed its value."""
        if self.owner:
            self.owner.item_edited(self)

    def choose(self, command: Command) -> None:
        if self.listener:
            action = step(self.listener, "void commandAction(Command, Item)", command, self)
            vm().singleton(Display).post(action, first=True)

    def label_size(self, room: int) -> Size:
        text = shown_text(self.label).rstrip()
        return self.caption.fit(text, look().bold, room) if text else (0, 0)

    def _refuse_in_alert(self) -> None:
        if self.owner and not self.owner.is_form:
            raise IllegalStateException("the item is in an Alert")

    @java("String getLabel()")
    def get_label(self) -> String | None:
        return self.label

    @java("void setLabel(String!)")
    def set_label(self, label: String | None) -> None:
        self._refuse_in_alert()
        self.label = label
        self.changed()

    @java("int getLayout()")
    def get_layout(self) -> int:
        return self.layout

    @java("void setLayout(int)")
    def set_layout(self, layout: int) -> None:
        self._refuse_in_alert()
        if layout & ~_LAYOUT_BITS:
            raise IllegalArgumentException(f"{layout} is not a layout")
        self.layout = layout
        self.changed()

    @java("void addCommand(Command)")
    def add_command(self, command: Command) -> None:
        self._refuse_in_alert()
        vm().scheduler.meter(costs.HOST_WORK_PER_ENTRY_SEARCHED * len(self.commands))
        if command not in self.commands:
            self.commands.append(command)
            self.changed()

    @java("void removeCommand(Command?)")
    def remove_command(self, command: Command | None) -> None:
        if command in self.commands:
            self.commands.remove(command)
            self.default = None if self.default is command else self.default
            self.changed()

    @java("void setDefaultCommand(Command?)")
    def set_default(self, command: Command | None) -> None:
        if command:
            self.add_command(command)
        self.default = command

    @java("void setItemCommandListener(ItemCommandListener?)")
    def set_listener(self, listener: Object | None) -> None:
        self._refuse_in_alert()
        self.listener = listener

    @java("void notifyStateChanged()")
    def notify_state_changed(self) -> None:
        if not (self.owner and self.owner.is_form):
            raise IllegalStateException("the item is not in a Form")
        self.edited()

    @java("void setPreferredSize(int, int)")
    def lock(self, width: int, height: int) -> None:
        self._refuse_in_alert()
        if min(width, height) < -1:
            raise IllegalArgumentException(f"an item cannot be {width}x{height}")
        self.locked = width, height
        self.changed()

    @java("int getMinimumWidth()", work=costs.MEASURE_ITEM)
    def natural_width(self) -> int:
        return max(self.measure(look().room)[0], self.label_size(look().room)[0])

    @java("int getMinimumHeight()", work=costs.MEASURE_ITEM)
    def natural_height(self) -> int:
        return self.measure(look().room)[1] + self.label_size(look().room)[1]

    @java("int getPreferredWidth()", work=costs.MEASURE_ITEM)
    def preferred_width(self) -> int:
        return self.natural_width() if self.locked[0] < 0 else self.locked[0]

    @java("int getPreferredHeight()", work=costs.MEASURE_ITEM)
    def preferred_height(self) -> int:
        return max(self.natural_height(), self.locked[1])
