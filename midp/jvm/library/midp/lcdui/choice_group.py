"""Choice, ChoiceGroup, and List, which is a Screen that holds one ChoiceGroup."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any

from midp import lcdui
from midp.errors import IllegalArgumentException
from midp.jvm.library.midp.lcdui.commands import Command, assign_soft_keys
from midp.jvm.library.midp.lcdui.common import PACKAGE, check_index
from midp.jvm.library.midp.lcdui.graphics import Font, Image
from midp.jvm.library.midp.lcdui.item import Item, Paragraph, Size
from midp.jvm.library.midp.lcdui.screen import Screen
from midp.jvm.library.midp.lcdui.theme import FOREGROUND, Span, display_text, ellipsize, get_theme
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.objects import String, null_pointer
from midp.phone.engine import Fix

EXCLUSIVE, MULTIPLE, IMPLICIT, POPUP = 1, 2, 3, 4
TEXT_WRAP_OFF = 2

_CHOICE = """
    int size()
    String getString(int)
    Image getImage(int)
    Font getFont(int)
    void setFont(int, Font!)
    int append(String!, Image!)
    void insert(int, String!, Image!)
    void set(int, String!, Image!)
    void delete(int)
    void deleteAll()
    boolean isSelected(int)
    int getSelectedIndex()
    void setSelectedIndex(int, boolean)
    int getSelectedFlags(boolean[])
    void setSelectedFlags(boolean[])
    int getFitPolicy()
    void setFitPolicy(int)
"""

java_interface(
    f"{PACKAGE}/Choice",
    _CHOICE,
    extends="",
    **{"EXCLUSIVE": EXCLUSIVE, "MULTIPLE": MULTIPLE, "IMPLICIT": IMPLICIT, "POPUP": POPUP},
    **{"TEXT_WRAP_DEFAULT": 0, "TEXT_WRAP_ON": 1, "TEXT_WRAP_OFF": TEXT_WRAP_OFF},
)


@dataclass(slots=True, eq=False)
class ChoiceElement:
    string: String
    image: Image | None
    font: Font | None = None
    selected: bool = False
    paragraph: Paragraph = field(default_factory=Paragraph)


class ChoiceModel:
    """The peer of a ChoiceGroup or a List. Its methods in camel case implement Choice.

    Unless the type is MULTIPLE, exactly one element is selected, if there are any. `cursor` is the
    index of the highlighted one.
    """

    def __init__(self, item: Item, kind: int) -> None:
        self.item, self.kind = item, kind
        self.elements: list[ChoiceElement] = []
        self.cursor = self.fit_policy = 0

    def fill(self, strings: list[Any] | None, images: list[Any] | None) -> None:
        strings = null_pointer() if strings is None else strings
        if images is not None and len(images) != len(strings):
            raise IllegalArgumentException("there must be as many images as strings")
        for index, string in enumerate(strings):
            self.append(string, images[index] if images else None)

    def _element(self, index: int) -> ChoiceElement:
        return self.elements[check_index(index, len(self.elements))]

    def size(self) -> int:
        return len(self.elements)

    def getString(self, index: int) -> String:
        return self._element(index).string

    def getImage(self, index: int) -> Image | None:
        return self._element(index).image

    def getFont(self, index: int) -> Font:
        return self._element(index).font or Font.of(get_theme().font)

    def setFont(self, index: int, font: Font | None) -> None:
        self._element(index).font = font
        self.item.mark_dirty()

    def append(self, string: String | None, image: Image | None) -> int:
        self.insert(len(self.elements), string, image)
        return len(self.elements) - 1

    def insert(self, index: int, string: String | None, image: Image | None) -> None:
        check_index(index, len(self.elements) + 1)
        first = not self.elements and self.kind != MULTIPLE
        element = ChoiceElement(string or null_pointer(), image, selected=first)
        vm().heap.charge_host(costs.HOST_BYTES_PER_CHOICE)
        vm().allocate(costs.CHOICE_BYTES)
        self.cursor += index <= self.cursor < len(self.elements)
        self.elements.insert(index, element)
        self.item.mark_dirty()

    def set(self, index: int, string: String | None, image: Image | None) -> None:
        element = self._element(index)
        element.string, element.image = string or null_pointer(), image
        self.item.mark_dirty()

    def delete(self, index: int) -> None:
        removed = self.elements.pop(check_index(index, len(self.elements)))
        self.cursor = max(min(self.cursor - (index < self.cursor), len(self.elements) - 1), 0)
        if removed.selected and self.elements and self.kind != MULTIPLE:
            self.elements[min(index, len(self.elements) - 1)].selected = True
        self.item.mark_dirty()

    def deleteAll(self) -> None:
        self.elements, self.cursor = [], 0
        self.item.mark_dirty()

    def isSelected(self, index: int) -> bool:
        return self._element(index).selected

    def getSelectedIndex(self) -> int:
        vm().scheduler.meter(costs.HOST_WORK_PER_ENTRY_SEARCHED * len(self.elements))
        selected = (index for index, element in enumerate(self.elements) if element.selected)
        return -1 if self.kind == MULTIPLE else next(selected, -1)

    def setSelectedIndex(self, index: int, selected: bool) -> None:
        element = self._element(index)
        if self.kind == MULTIPLE:
            element.selected = bool(selected)
        elif selected:
            self.elements[self.getSelectedIndex()].selected = False
            element.selected, self.cursor = True, index
        self.item.mark_dirty()

    def _check_flags(self, flags: array[int]) -> None:
        if len(flags) < len(self.elements):
            raise IllegalArgumentException("the array is shorter than the list")
        vm().scheduler.meter(costs.HOST_WORK_PER_CHOICE_FLAG * len(flags))

    def getSelectedFlags(self, flags: array[int]) -> int:
        self._check_flags(flags)
        for index in range(len(flags)):
            flags[index] = index < len(self.elements) and self.elements[index].selected
        return sum(flags)

    def setSelectedFlags(self, flags: array[int]) -> None:
        self._check_flags(flags)
        if self.kind == MULTIPLE:
            for index in range(len(self.elements)):
                self.setSelectedIndex(index, bool(flags[index]))
        elif self.elements:
            flagged = (index for index in range(len(self.elements)) if flags[index])
            self.setSelectedIndex(next(flagged, 0), True)

    def getFitPolicy(self) -> int:
        return self.fit_policy

    def setFitPolicy(self, policy: int) -> None:
        if not 0 <= policy <= TEXT_WRAP_OFF:
            raise IllegalArgumentException(f"{policy} is not a fit policy")
        self.fit_policy = policy
        self.item.mark_dirty()


@java_class(f"{PACKAGE}/ChoiceGroup", implements="Choice", forwards=_CHOICE, work=costs.CHOICE_CALL)
class ChoiceGroup(Item):
    __slots__ = ("_expanded", "_row_edges", "peer")

    draws_focus = True

    def __init__(self, label: String | None, kind: int) -> None:
        super().__init__(label)
        self.peer = ChoiceModel(self, kind)
        self._expanded = False  # whether it is a POPUP that is showing all its elements
        self._row_edges = [0]  # the top of each row and the bottom of the last, as last measured

    @java("new(String!, int)", "new(String!, int, String[], Image[]?)")
    def create(self, label: String | None, kind: int, *parts: Any) -> None:
        if kind not in (EXCLUSIVE, MULTIPLE, POPUP):
            raise IllegalArgumentException(f"{kind} is not a type of ChoiceGroup")
        ChoiceGroup.__init__(self, label, kind)
        self.peer.fill(*parts or ([], None))

    def heap_bytes(self) -> int:
        count = self.peer.size() if hasattr(self, "peer") else 0
        return self.instance_bytes + costs.CHOICE_BYTES * count

    def host_bytes(self) -> int:
        count = self.peer.size() if hasattr(self, "peer") else 0
        return self.host_instance_bytes + costs.HOST_BYTES_PER_CHOICE * count

    def _is_collapsed(self) -> bool:
        return self.peer.kind == POPUP and not self._expanded

    def _indent(self, element: ChoiceElement) -> tuple[int, int]:
        """The x at which an element's image starts, and that at which its text does."""
        marker = 0 if self.peer.kind == IMPLICIT else get_theme().line_height + get_theme().pad
        image_width = element.image.peer.getWidth() + get_theme().margin if element.image else 0
        return marker, marker + image_width

    def measure(self, max_width: int) -> Size:
        theme, self._row_edges = get_theme(), [0]
        if self._is_collapsed():
            return max_width, theme.bar_height
        vm().scheduler.meter(costs.HOST_WORK_PER_CHOICE_MEASURED * self.peer.size())
        for element in self.peer.elements:
            text = display_text(element.string)
            font = element.font.peer if element.font else theme.font
            width = max(max_width - self._indent(element)[1], theme.line_height)
            if self.peer.fit_policy == TEXT_WRAP_OFF:
                text = ellipsize(text, font, width)
            height = element.paragraph.fit(text.rstrip(), font, width)[1]
            height = max(height, element.image.peer.getHeight() if element.image else 0)
            self._row_edges.append(self._row_edges[-1] + height + 2 * theme.pad)
        return max_width, self._row_edges[-1]

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        if self._is_collapsed():
            return self._draw_collapsed(g, size, focused)
        theme, edges = get_theme(), self._row_edges
        first = max(bisect_right(edges, g.getClipY()) - 1, 0)
        end = bisect_right(edges, g.getClipY() + g.getClipHeight())
        for index, element in enumerate(self.peer.elements[first:end], first):
            top, height = edges[index], edges[index + 1] - edges[index]
            g.setColor(FOREGROUND)
            if focused and index == self.peer.cursor:
                theme.draw_highlight(g, (-theme.margin, top, theme.width, height))
            image_x, text_x = self._indent(element)
            element.paragraph.draw(g, text_x, top + (height - element.paragraph.size[1] + 1) // 2)
            if element.image:
                g.drawImage(element.image.peer, image_x, top + height // 2, g.LEFT | g.VCENTER)
            if image_x:
                _draw_marker(g, top + height // 2, self.peer.kind == MULTIPLE, element.selected)
        return None

    def _draw_collapsed(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        theme, (width, height) = get_theme(), size
        theme.draw_box(g, (0, 0, width, height), focused)
        if focused:
            theme.draw_highlight(g, (1, 1, width - 2, height - 2))
        arrow = theme.line_height // 4
        x, y = width - height // 2 - 1, height // 2 - arrow // 2
        g.fillTriangle(x - arrow, y, x + arrow, y, x, y + arrow)
        if self.peer.elements:
            text = display_text(self.peer.getString(self.peer.getSelectedIndex()))
            rect = theme.margin, 0, width - height - theme.margin, height
            theme.draw_text(g, text, rect, theme.font)

    def is_focusable(self) -> bool:
        return bool(self.peer.elements or self.commands)

    def focus_span(self) -> Span | None:
        edges = self._row_edges[self.peer.cursor : self.peer.cursor + 2]
        return (edges[0], edges[1]) if len(edges) == 2 else None

    def on_focus(self, direction: int) -> None:
        if self.owner and self.owner.is_form and self.peer.kind != POPUP:
            self.peer.cursor = 0 if direction > 0 else max(self.peer.size() - 1, 0)

    def on_blur(self) -> None:
        self._expanded = False

    def on_key_press(self, key: str) -> bool:
        model, count = self.peer, self.peer.size()
        if not count:
            return False
        if key == "FIRE":
            return self._activate()
        if self._is_collapsed():
            if key in ("LEFT", "RIGHT"):
                self._select((model.getSelectedIndex() + (1 if key == "RIGHT" else -1)) % count)
            return key in ("LEFT", "RIGHT")
        cursor = model.cursor + {"UP": -1, "DOWN": 1}.get(key, 0)
        wraps = self._expanded or not (self.owner and self.owner.is_form)
        if cursor == model.cursor or not (wraps or 0 <= cursor < count):
            return False
        self._move_cursor(cursor % count)
        return True

    def _move_cursor(self, index: int) -> None:
        self.peer.cursor = index
        if self.peer.kind == IMPLICIT:
            self.peer.setSelectedIndex(index, True)

    def _select(self, index: int) -> None:
        """Select an element for the user, or toggle it if the type is MULTIPLE."""
        was = self.peer.isSelected(index)
        self.peer.setSelectedIndex(index, not was)
        if self.peer.isSelected(index) != was:
            self.notify_edited()

    def _activate(self) -> bool:
        """Handle FIRE or a tap. Return False if IMPLICIT, where the List runs a command instead."""
        if self.peer.kind == IMPLICIT:
            return False
        if self._is_collapsed():
            self._expanded, self.peer.cursor = True, self.peer.getSelectedIndex()
        else:
            self._expanded = False
            self._select(self.peer.cursor)
        return True

    def on_touch(self, action: str, x: int, y: int, size: Size) -> bool:
        if action != "tap" or not self.peer.elements or y < 0:
            return False
        if not self._is_collapsed():
            self._move_cursor(min(bisect_right(self._row_edges, y), self.peer.size()) - 1)
        if not self._activate() and self.owner:
            self.owner.on_fire()
        return True


def _draw_marker(g: lcdui.Graphics, middle: int, square: bool, selected: bool) -> None:
    """Draw a check box or a radio button, in the current colour."""
    side = (get_theme().line_height - 3) & ~1
    top, inset = middle - side // 2, 2 + side // 10
    g.drawRoundRect(0, top, side, side, *(0, 0) if square else (side, side))
    if selected:
        inner = side + 1 - 2 * inset
        g.fillRoundRect(inset, top + inset, inner, inner, *(0, 0) if square else (inner, inner))


class _SelectCommands:
    """List.SELECT_COMMAND, whose label is empty, and a labelled substitute for the soft key."""

    def __init__(self) -> None:
        self.command = Command(String(""), None, Command.SCREEN, 0)
        self.soft_key = Command(String("Select"), None, Command.SCREEN, 0)


@java_class(f"{PACKAGE}/List", implements="Choice", forwards=_CHOICE, work=costs.CHOICE_CALL)
class List(Screen):
    __slots__ = ("_last_cursor", "_select_command", "peer")

    @java("new(String!, int)", "new(String!, int, String[], Image[]?)")
    def __init__(self, title: String | None, kind: int, *parts: Any) -> None:
        if kind not in (EXCLUSIVE, MULTIPLE, IMPLICIT):
            raise IllegalArgumentException(f"{kind} is not a type of List")
        super().__init__(title)
        self._last_cursor = 0  # where the cursor was when the screen was last marked dirty
        self.items = [group := ChoiceGroup(None, kind)]
        self.peer, group.owner = group.peer, self
        self._select_command = List.select_command() if kind == IMPLICIT else None
        self.peer.fill(*parts or ([], None))

    @staticmethod
    @java("static Command SELECT_COMMAND")
    def select_command() -> Command:
        return vm().singleton(_SelectCommands).command

    @java("void setSelectCommand(Command?)")
    def set_select_command(self, command: Command | None) -> None:
        if self.peer.kind == IMPLICIT:
            self._select_command = command
            if command and command is not List.select_command():
                self.add_command(command)

    @java("void removeCommand(Command?)")
    def remove_command(self, command: Command | None) -> None:
        super().remove_command(command)
        if command is self._select_command:
            self._select_command = None

    def mark_dirty(self) -> None:
        """Also scroll to the cursor, if the game has moved it."""
        self.follow_focus |= self.peer.cursor != self._last_cursor
        self._last_cursor = self.peer.cursor
        super().mark_dirty()

    def available_commands(self) -> list[Command]:
        """The left soft key offers "Select" when it has no other command.

        An empty list does not offer its select command.
        """
        built_in = vm().singleton(_SelectCommands)
        substitute = {built_in.command: built_in.soft_key}
        hides_select = not self.peer.elements and vm().device.has(Fix.MIDP_DETAILS)
        withheld = self._select_command if hides_select else None
        commands = [substitute.get(each, each) for each in self.commands if each is not withheld]
        can_select = self._select_command is built_in.command and self.listener
        if can_select and not assign_soft_keys(commands)[0] and self.peer.elements:
            return [built_in.soft_key, *commands]
        return commands

    def run_command(self, command: Command) -> None:
        built_in = vm().singleton(_SelectCommands)
        super().run_command(built_in.command if command is built_in.soft_key else command)

    def on_fire(self) -> None:
        if self._select_command is None:
            super().on_fire()
        elif self.peer.elements:
            self.run_command(self._select_command)
