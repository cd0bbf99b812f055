"""Item and its listeners. An item measures and draws itself on a Screen, and may take input."""

from __future__ import annotations

from typing import TYPE_CHECKING

from midp.errors import IllegalArgumentException, IllegalStateException
from midp.jvm.library.java.members import java_getter
from midp.jvm.library.midp.lcdui.commands import Command
from midp.jvm.library.midp.lcdui.common import PACKAGE
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.library.midp.lcdui.theme import ALIGN_START, Span, display_text, get_theme, wrap
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.heap import HostData
from midp.jvm.runtime.objects import Object, String
from midp.lcdui import Font, Graphics
from midp.phone.engine import Fix

if TYPE_CHECKING:
    from midp.jvm.library.midp.lcdui.screen import Screen

_LAYOUT_BITS = 0x7F33

Size = tuple[int, int]

java_interface(f"{PACKAGE}/ItemCommandListener", "void commandAction(Command, Item)")
java_interface(f"{PACKAGE}/ItemStateListener", "void itemStateChanged(Item)")


class Paragraph(HostData):
    """Wrapped text. It is wrapped again only when the text, font or width changes."""

    __slots__ = ("_cost_chars", "_key", "font", "lines", "size", "text")

    def __init__(self) -> None:
        self._key: object = None
        self._cost_chars = 0
        """The number of characters, plus a few for each line. The host's costs grow with it."""

    def host_bytes(self) -> int:
        return costs.HOST_BYTES_PER_WRAPPED_CHAR * self._cost_chars

    def fit(self, text: str, font: Font, max_width: int) -> Size:
        """Wrap the text to `max_width` pixels, and return the size that it takes."""
        if self._key != (text, font, max_width):
            self._key, self.text, self.font = (text, font, max_width), text, font
            self.lines = wrap(text, font, max_width)
            widest = max(font.stringWidth(text[start:end].rstrip()) for start, end in self.lines)
            self.size = min(widest, max_width), len(self.lines) * font.getHeight()
            self._cost_chars = len(text) + costs.EXTRA_CHARS_PER_WRAPPED_LINE * len(self.lines)
            vm().scheduler.meter(costs.HOST_WORK_PER_WRAPPED_CHAR * self._cost_chars)
            vm().heap.charge_host_unchecked(self.host_bytes())
        get_theme().spend_text_budget(self._cost_chars - len(text))
        return self.size

    def draw(self, g: Graphics, x: int, y: int, align: int = ALIGN_START) -> None:
        """Draw the lines that touch the clip. `align` is one of the theme's ALIGN constants."""
        height = self.font.getHeight()
        first = max((g.getClipY() - y) // height, 0)
        g.setFont(self.font)
        for row in range(first, min(first + g.getClipHeight() // height + 2, len(self.lines))):
            line = self.text[slice(*self.lines[row])].rstrip()
            spare = self.size[0] - self.font.stringWidth(line) if align else 0
            g.drawString(line, x + spare * align // 2, y + row * height, 0)


@java_class(f"{PACKAGE}/Item", abstract=True)
class Item(Object):
    """The methods without a Java signature are the interface that its Screen uses.

    Their coordinates are relative to the top left of the content, which is below the label.
    `on_key`, `on_key_press` and `on_touch` run on the event thread.
    """

    __slots__ = (
        *("commands", "default_command", "label", "label_paragraph"),
        *("layout", "listener", "locked_size", "owner"),
    )

    LAYOUT_DEFAULT, LAYOUT_LEFT, LAYOUT_RIGHT, LAYOUT_CENTER = 0, 1, 2, 3
    LAYOUT_TOP, LAYOUT_BOTTOM, LAYOUT_VCENTER = 0x10, 0x20, 0x30
    LAYOUT_NEWLINE_BEFORE, LAYOUT_NEWLINE_AFTER = 0x100, 0x200
    LAYOUT_SHRINK, LAYOUT_EXPAND, LAYOUT_VSHRINK, LAYOUT_VEXPAND = 0x400, 0x800, 0x1000, 0x2000
    LAYOUT_2 = 0x4000
    PLAIN, HYPERLINK, BUTTON = 0, 1, 2

    instance_bytes, host_instance_bytes = costs.ITEM_BYTES, costs.HOST_BYTES_PER_ITEM
    draws_focus = False
    """Whether `draw` shows the focus. Otherwise the Screen draws a background behind the item."""

    def __init__(self, label: String | None) -> None:
        self.label, self.label_paragraph = label, Paragraph()
        self.owner: Screen | None = None
        self.layout, self.locked_size = 0, (-1, -1)
        self.commands: list[Command] = []
        self.default_command: Command | None = None
        self.listener: Object | None = None

    def measure(self, max_width: int) -> Size:
        """The size of the content, without the label."""
        return max_width, 0

    def draw(self, g: Graphics, size: Size, focused: bool) -> None:
        """Draw the content. `size` is what `measure` has just returned."""

    def shares_row(self) -> bool:
        """Whether other items may be laid out beside it."""
        return False

    def is_focusable(self) -> bool:
        return bool(self.commands)

    def focus_span(self) -> Span | None:
        """The top and bottom of the part that must stay visible, or None for all of it."""
        return None

    def on_focus(self, direction: int) -> None:
        """It has gained the focus, from above (1) or from below (-1)."""

    def on_blur(self) -> None:
        """It has lost the focus."""

    def on_key_press(self, key: str) -> bool:
        """Handle a key press or repeat, and return whether it was consumed."""
        return False

    def on_key(self, action: str, key: str) -> None:
        """Called for every key event while it has the focus, whether or not it is consumed."""

    def on_touch(self, action: str, x: int, y: int, size: Size) -> bool:
        """Handle a "touch", "drag" or "lift", and return whether it was consumed.

        An item that does not consume the touch gets a "tap" if the finger lifts without scrolling.
        """
        return False

    def tick(self) -> None:
        """Called each frame while its Screen is current, outside any Java thread."""

    def post_repaint(self) -> None:
        """Queue any paint by the game that would otherwise wait for the next frame."""

    def on_hide(self) -> None:
        """Its Screen has been hidden, or it has been removed from its Form."""

    def status_text(self) -> str:
        """Text for the right end of the title bar, while it has the focus."""
        return ""

    def mark_dirty(self) -> None:
        if self.owner:
            self.owner.mark_dirty()

    def notify_edited(self) -> None:
        """Tell its Screen that the user has changed its value."""
        if self.owner:
            self.owner.on_item_edited(self)

    def run_command(self, command: Command) -> None:
        """Pass a command that the user has picked to the listener, ahead of other events."""
        if self.listener:
            action = step(self.listener, "void commandAction(Command, Item)", command, self)
            vm().singleton(Display).post(action, first=True)

    def label_size(self, max_width: int) -> Size:
        text = display_text(self.label).rstrip()
        return self.label_paragraph.fit(text, get_theme().bold, max_width) if text else (0, 0)

    def _check_not_in_alert(self) -> None:
        if self.owner and not self.owner.is_form:
            raise IllegalStateException("the item is in an Alert")

    get_label = java_getter("String getLabel()", "label")
    get_layout = java_getter("int getLayout()", "layout")

    @java("void setLabel(String!)")
    def set_label(self, label: String | None) -> None:
        self._check_not_in_alert()
        self.label = label
        self.mark_dirty()

    @java("void setLayout(int)")
    def set_layout(self, layout: int) -> None:
        self._check_not_in_alert()
        if layout & ~_LAYOUT_BITS:
            raise IllegalArgumentException(f"{layout} is not a layout")
        self.layout = layout
        self.mark_dirty()

    @java("void addCommand(Command)")
    def add_command(self, command: Command) -> None:
        self._check_not_in_alert()
        vm().scheduler.meter(costs.HOST_WORK_PER_ENTRY_SEARCHED * len(self.commands))
        if command not in self.commands:
            self.commands.append(command)
            self.mark_dirty()

    @java("void removeCommand(Command?)")
    def remove_command(self, command: Command | None) -> None:
        if command in self.commands:
            self.commands.remove(command)
            if self.default_command is command:
                self.default_command = None
            self.mark_dirty()

    @java("void setDefaultCommand(Command?)")
    def set_default(self, command: Command | None) -> None:
        if command:
            self.add_command(command)
        elif vm().device.has(Fix.MIDP_DETAILS):
            self._check_not_in_alert()
        self.default_command = command

    @java("void setItemCommandListener(ItemCommandListener?)")
    def set_listener(self, listener: Object | None) -> None:
        self._check_not_in_alert()
        self.listener = listener

    @java("void notifyStateChanged()")
    def notify_state_changed(self) -> None:
        if not (self.owner and self.owner.is_form):
            raise IllegalStateException("the item is not in a Form")
        self.owner.on_item_edited(self, by_game=True)

    @java("void setPreferredSize(int, int)")
    def set_preferred_size(self, width: int, height: int) -> None:
        self._check_not_in_alert()
        if min(width, height) < -1:
            raise IllegalArgumentException(f"an item cannot be {width}x{height}")
        self.locked_size = width, height
        self.mark_dirty()

    def reported_content(self, is_minimum: bool) -> Size:
        """The content's minimum or preferred size, as the game is told it."""
        return self.measure(get_theme().content_width)

    def _reported_size(self, is_minimum: bool) -> Size:
        content = self.reported_content(is_minimum)
        label = self.label_size(get_theme().content_width)
        return max(content[0], label[0]), content[1] + label[1]

    @java("int getMinimumWidth()", work=costs.MEASURE_ITEM)
    def minimum_width(self) -> int:
        return self._reported_size(is_minimum=True)[0]

    @java("int getMinimumHeight()", work=costs.MEASURE_ITEM)
    def minimum_height(self) -> int:
        return self._reported_size(is_minimum=True)[1]

    @java("int getPreferredWidth()", work=costs.MEASURE_ITEM)
    def preferred_width(self) -> int:
        if self.locked_size[0] >= 0 and not vm().device.has(Fix.MIDP_DETAILS):
            return self.locked_size[0]
        return max(self._reported_size(is_minimum=False)[0], self.locked_size[0])

    @java("int getPreferredHeight()", work=costs.MEASURE_ITEM)
    def preferred_height(self) -> int:
        return max(self._reported_size(is_minimum=False)[1], self.locked_size[1])
