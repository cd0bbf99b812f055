"""ChoiceGroup, and List, which is a page with one of those on it."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any

from midp import lcdui
from midp.errors import IllegalArgumentException
from midp.jvm.library.midp.lcdui.commands import Command, arrange
from midp.jvm.library.midp.lcdui.drawing import Font, Image
from midp.jvm.library.midp.lcdui.item import PACKAGE, Item, Paragraph, Size, check_index
from midp.jvm.library.midp.lcdui.screen import Screen
from midp.jvm.library.midp.lcdui.theme import INK, Span, look, shorten, shown_text
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.objects import String, null_pointer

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
class Element:
    string: String
    image: Image | None
    font: Font | None = None
    selected: bool = False
    paragraph: Paragraph = field(default_factory=Paragraph)


class Elements:
    """The Choice interface, without a picture. Unless MULTIPLE, exactly one is selected."""

    def __init__(self, item: Item, kind: int) -> None:
        self.item, self.kind = item, kind
        self.all: list[Element] = []
        self.cursor = self.fit_policy = 0

    def fill(self, strings: list[Any] | None, images: list[Any] | None) -> None:
        strings = null_pointer() if strings is None else strings
        if images is not None and len(images) != len(strings):
            raise IllegalArgumentException("there must be as many images as strings")
        for index, string in enumerate(strings):
            self.append(string, images[index] if images else None)

    def _at(self, index: int) -> Element:
        return self.all[check_index(index, len(self.all))]

    def size(self) -> int:
        return len(self.all)

    def getString(self, index: int) -> String:
        return self._at(index).string

    def getImage(self, index: int) -> Image | None:
        return self._at(index).image

    def getFont(self, index: int) -> Font:
        return self._at(index).font or Font.of(look().font)

    def setFont(self, index: int, font: Font | None) -> None:
        self._at(index).font = font
        self.item.changed()

    def append(self, string: String | None, image: Image | None) -> int:
        self.insert(len(self.all), string, image)
        return len(self.all) - 1

    def insert(self, index: int, string: String | None, image: Image | None) -> None:
        check_index(index, len(self.all) + 1)
        first = not self.all and self.kind != MULTIPLE
        element = Element(string or null_pointer(), image, selected=first)
        vm().heap.charge_host(costs.HOST_BYTES_PER_CHOICE)
        vm().allocate(costs.CHOICE_BYTES)
        self.cursor += index <= self.cursor < len(self.all)
        self.all.insert(index, element)
        self.item.changed()

    def set(self, index: int, string: String | None, image: Image | None) -> None:
        element = self._at(index)
        element.string, element.image = string or null_pointer(), image
        self.item.changed()

    def delete(self, index: int) -> None:
        gone = self.all.pop(check_index(index, len(self.all)))
        self.cursor = max(min(self.cursor - (index < self.cursor), len(self.all) - 1), 0)
        if gone.selected and self.all and self.kind != MULTIPLE:
            self.all[min(index, len(self.all) - 1)].selected = True
        self.item.changed()

    def deleteAll(self) -> None:
        self.all, self.cursor = [], 0
        self.item.changed()

    def isSelected(self, index: int) -> bool:
        return self._at(index).selected

    def getSelectedIndex(self) -> int:
        vm().scheduler.meter(costs.HOST_WORK_PER_ENTRY_SEARCHED * len(self.all))
        selected = (index for index, element in enumerate(self.all) if element.selected)
        return -1 if self.kind == MULTIPLE else next(selected, -1)

    def setSelectedIndex(self, index: int, selected: bool) -> None:
        element = self._at(index)
        if self.kind == MULTIPLE:
            element.selected = bool(selected)
        elif selected:
            self.all[self.getSelectedIndex()].selected = False
            element.selected, self.cursor = True, index
        self.item.changed()

    def _check_flags(self, flags: array[int]) -> None:
        if len(flags) < len(self.all):
            raise IllegalArgumentException("the array is shorter than the list")
        vm().scheduler.meter(costs.HOST_WORK_PER_CHOICE_FLAG * len(flags))

    def getSelectedFlags(self, flags: array[int]) -> int:
        self._check_flags(flags)
        for index in range(len(flags)):
            flags[index] = index < len(self.all) and self.all[index].selected
        return sum(flags)

    def setSelectedFlags(self, flags: array[int]) -> None:
        self._check_flags(flags)
        if self.kind == MULTIPLE:
            for index in range(len(self.all)):
                self.setSelectedIndex(index, bool(flags[index]))
        elif self.all:
            self.setSelectedIndex(next((at for at in range(len(self.all)) if flags[at]), 0), True)

    def getFitPolicy(self) -> int:
        return self.fit_policy

    def setFitPolicy(self, policy: int) -> None:
        if not 0 <= policy <= TEXT_WRAP_OFF:
            raise IllegalArgumentException(f"{policy} is not a fit policy")
        self.fit_policy = policy
        self.item.changed()


@java_class(f"{PACKAGE}/ChoiceGroup", implements="Choice", forwards=_CHOICE, work=costs.CHOICE_CALL)
class ChoiceGroup(Item):
    __slots__ = ("_edges", "_unfolded", "peer")

    draws_focus = True

    def __init__(self, label: String | None, kind: int) -> None:
        super().__init__(label)
        self.peer = Elements(self, kind)
        self._unfolded = False  # a POPUP that is showing all its elements
        self._edges = [0]  # of the rows, as last measured

    @java("new(String!, int)", "new(String!, int, String[], Image[]?)")
    def create(self, label: String | None, kind: int, *parts: Any) -> None:
        if kind not in (EXCLUSIVE, MULTIPLE, POPUP):
            raise IllegalArgumentException(f"{kind} is not a type of ChoiceGroup")
        ChoiceGroup.__init__(self, label, kind)
        self.peer.fill(*parts or ([], None))

    def heap_bytes(self) -> int:
        elements = self.peer.size() if hasattr(self, "peer") else 0
        return self.instance_bytes + costs.CHOICE_BYTES * elements

    def host_bytes(self) -> int:
        elements = self.peer.size() if hasattr(self, "peer") else 0
        return self.host_instance_bytes + costs.HOST_BYTES_PER_CHOICE * elements

    def _is_folded(self) -> bool:
        return self.peer.kind == POPUP and not self._unfolded

    def _indent(self, element: Element) -> tuple[int, int]:
        """Where its image and its text start."""
        marker = 0 if self.peer.kind == IMPLICIT else look().line + look().pad
        return marker, marker + (
            element.image.peer.getWidth() + look().pad + 1 if element.image else 0
        )

    def measure(self, room: int) -> Size:
        sizes, self._edges = look(), [0]
        if self._is_folded():
            return room, sizes.bar
        vm().scheduler.meter(costs.HOST_WORK_PER_CHOICE_MEASURED * self.peer.size())
        for element in self.peer.all:
            text, font = (
                shown_text(element.string),
                element.font.peer if element.font else sizes.font,
            )
            width = max(room - self._indent(element)[1], sizes.line)
            if self.peer.fit_policy == TEXT_WRAP_OFF:
                text = shorten(text, font, width)
            height = element.paragraph.fit(text.rstrip(), font, width)[1]
            height = max(height, element.image.peer.getHeight() if element.image else 0)
            self._edges.append(self._edges[-1] + height + 2 * sizes.pad)
        return room, self._edges[-1]

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        if self._is_folded():
            return self._draw_folded(g, size, focused)
        sizes, edges = look(), self._edges
        first = max(bisect_right(edges, g.getClipY()) - 1, 0)
        end = bisect_right(edges, g.getClipY() + g.getClipHeight())
        for index, element in enumerate(self.peer.all[first:end], first):
            top, height = edges[index], edges[index + 1] - edges[index]
            g.setColor(INK)
            if focused and index == self.peer.cursor:
                sizes.highlight(g, (-sizes.margin, top, sizes.width, height))
            image_x, text_x = self._indent(element)
            element.paragraph.draw(g, text_x, top + (height - element.paragraph.size[1] + 1) // 2)
            if element.image:
                g.drawImage(element.image.peer, image_x, top + height // 2, g.LEFT | g.VCENTER)
            if image_x:
                _draw_marker(g, top + height // 2, self.peer.kind == MULTIPLE, element.selected)
        return None

    def _draw_folded(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        sizes, (width, height) = look(), size
        sizes.frame(g, (0, 0, width, height), focused)
        if focused:
            sizes.highlight(g, (1, 1, width - 2, height - 2))
        reach, x, y = sizes.line // 4, width - height // 2 - 1, height // 2
        g.fillTriangle(
            x - reach, y - reach // 2, x + reach, y - reach // 2, x, y + reach - reach // 2
        )
        if self.peer.all:
            text = shown_text(self.peer.getString(self.peer.getSelectedIndex()))
            sizes.write(
                g, text, (sizes.margin, 0, width - height - sizes.margin, height), sizes.font
            )

    def takes_focus(self) -> bool:
        return bool(self.peer.all or self.commands)

    def focus_span(self) -> Span | None:
        edges = self._edges[self.peer.cursor : self.peer.cursor + 2]
        return (edges[0], edges[1]) if len(edges) == 2 else None

    def enter(self, direction: int) -> None:
        if self.owner and self.owner.is_form and self.peer.kind != POPUP:
            self.peer.cursor = 0 if direction > 0 else max(self.peer.size() - 1, 0)

    def leave(self) -> None:
        self._unfolded = False

    def press(self, key: str) -> bool:
        elements, count = self.peer, self.peer.size()
        if not count:
            return False
        if key == "FIRE":
            return self._pick()
        if self._is_folded():
            if key in ("LEFT", "RIGHT"):
                self._select((elements.getSelectedIndex() + (1 if key == "RIGHT" else -1)) % count)
            return key in ("LEFT", "RIGHT")
        cursor = elements.cursor + {"UP": -1, "DOWN": 1}.get(key, 0)
        goes_round = self._unfolded or not (self.owner and self.owner.is_form)
        if cursor == elements.cursor or not (goes_round or 0 <= cursor < count):
            return False
        self._point_at(cursor % count)
        return True

    def _point_at(self, index: int) -> None:
        self.peer.cursor = index
        if self.peer.kind == IMPLICIT:
            self.peer.setSelectedIndex(index, True)

    def _select(self, index: int) -> None:
        was = self.peer.isSelected(index)
        self.peer.setSelectedIndex(index, not was)
        if self.peer.isSelected(index) != was:
            self.edited()

    def _pick(self) -> bool:
        if self.peer.kind == IMPLICIT:
            return False
        if self._is_folded():
            self._unfolded, self.peer.cursor = True, self.peer.getSelectedIndex()
        else:
            self._unfolded = False
            self._select(self.peer.cursor)
        return True

    def touch(self, action: str, x: int, y: int, size: Size) -> bool:
        if action != "tap" or not self.peer.all or y < 0:
            return False
        if not self._is_folded():
            self._point_at(min(bisect_right(self._edges, y), self.peer.size()) - 1)
        if not self._pick() and self.owner:
            self.owner.fire()
        return True


def _draw_marker(g: lcdui.Graphics, middle: int, square: bool, selected: bool) -> None:
    """A check box or a radio button, in the colour of the text."""
    side = (look().line - 3) & ~1
    top, inset = middle - side // 2, 2 + side // 10
    g.drawRoundRect(0, top, side, side, *(0, 0) if square else (side, side))
    if selected:
        inner = side + 1 - 2 * inset
        g.fillRoundRect(inset, top + inset, inner, inner, *(0, 0) if square else (inner, inner))


class _Select:
    """List.SELECT_COMMAND, and what stands for it on a soft key that is free."""

    def __init__(self) -> None:
        self.command = Command(String(""), None, Command.SCREEN, 0)
        self.soft_key = Command(String("Select"), None, Command.SCREEN, 0)


@java_class(f"{PACKAGE}/List", implements="Choice", forwards=_CHOICE, work=costs.CHOICE_CALL)
class List(Screen):
    __slots__ = ("_followed", "peer", "select")

    @java("new(String!, int)", "new(String!, int, String[], Image[]?)")
    def __init__(self, title: String | None, kind: int, *parts: Any) -> None:
        if kind not in (EXCLUSIVE, MULTIPLE, IMPLICIT):
            raise IllegalArgumentException(f"{kind} is not a type of List")
        super().__init__(title)
        self._followed = 0
        self.items = [group := ChoiceGroup(None, kind)]
        self.peer, group.owner = group.peer, self
        self.select = List.select_command() if kind == IMPLICIT else None
        self.peer.fill(*parts or ([], None))

    @staticmethod
    @java("static Command SELECT_COMMAND")
    def select_command() -> Command:
        return vm().singleton(_Select).command

    @java("void setSelectCommand(Command?)")
    def set_select(self, command: Command | None) -> None:
        if self.peer.kind == IMPLICIT:
            self.select = command
            if command and command is not List.select_command():
                self.add_command(command)

    @java("void removeCommand(Command?)")
    def remove_command(self, command: Command | None) -> None:
        super().remove_command(command)
        self.select = None if command is self.select else self.select

    def changed(self) -> None:
        """The game may have moved the selection, which must stay in sight."""
        self.follow |= self.peer.cursor != self._followed
        self._followed = self.peer.cursor
        super().changed()

    def offers(self) -> list[Command]:
        own = vm().singleton(_Select)
        commands = [own.soft_key if each is own.command else each for each in self.commands]
        free = self.select is own.command and self.listener and not arrange(commands)[0]
        return [own.soft_key, *commands] if free and self.peer.all else commands

    def choose(self, command: Command) -> None:
        own = vm().singleton(_Select)
        super().choose(own.command if command is own.soft_key else command)

    def fire(self) -> None:
        if self.select is None:
            super().fire()
        elif self.peer.all:
            self.choose(self.select)
