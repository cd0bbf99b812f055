"""Form, and the items that only show something: StringItem, ImageItem and Spacer."""

from __future__ import annotations

from typing import Any

from midp import lcdui
from midp.errors import IllegalArgumentException, IllegalStateException
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.library.midp.lcdui.drawing import Font, Image
from midp.jvm.library.midp.lcdui.item import PACKAGE, Item, Paragraph, Size, check_index
from midp.jvm.library.midp.lcdui.layout import across
from midp.jvm.library.midp.lcdui.screen import Screen
from midp.jvm.library.midp.lcdui.theme import look, shown_text
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, methods_of
from midp.jvm.runtime.objects import Object, String, null_pointer

_LONGEST = 10_000  # pixels of a Spacer


def _appearance(mode: int) -> int:
    if mode not in (Item.PLAIN, Item.HYPERLINK, Item.BUTTON):
        raise IllegalArgumentException(f"{mode} is not an appearance mode")
    return mode


@java_class(f"{PACKAGE}/StringItem")
class StringItem(Item):
    __slots__ = ("appearance", "font", "paragraph", "string")

    @java("new(String!, String!)", "new(String!, String!, int)")
    def __init__(self, label: String | None, string: String | None, appearance: int = 0) -> None:
        super().__init__(label)
        self.string, self.appearance = string, _appearance(appearance)
        self.font: Font | None = None
        self.paragraph = Paragraph()

    def shares_row(self) -> bool:
        """Most phones gave each text a row of its own, and games were written to suit."""
        asked = self.appearance == self.BUTTON or self.layout & self.LAYOUT_2
        return bool(asked) and not shown_text(self.string).endswith("\n")

    def _inset(self) -> int:
        return look().pad + 1 if self.appearance == self.BUTTON else 0

    def measure(self, room: int) -> Size:
        text, font, inset = shown_text(self.string), self.get_font().peer, self._inset()
        if self.appearance == self.HYPERLINK:
            font = font.getFont(
                font.getFace(), font.getStyle() | font.STYLE_UNDERLINED, font.getSize()
            )
        room = min(self.locked[0], room) if self.locked[0] > 4 * inset else room
        width, height = self.paragraph.fit(text.removesuffix("\n"), font, room - 4 * inset)
        fills = self.layout & self.LAYOUT_EXPAND or self.locked[0] > 0
        return room if fills else width + 4 * inset, height + 2 * inset if text else 0

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        inset, align = self._inset(), across(self)
        if inset:
            look().frame(g, (0, 0, *size), focused)
            align = 1
            if focused:
                look().highlight(g, (1, 1, size[0] - 2, size[1] - 2))
        elif self.appearance == self.HYPERLINK:
            g.setColor(look().accent)
        self.paragraph.draw(g, (size[0] - self.paragraph.size[0]) * align // 2, inset, align)

    @java("String getText()")
    def get_text(self) -> String | None:
        return self.string

    @java("void setText(String!)")
    def set_text(self, string: String | None) -> None:
        self.string = string
        self.changed()

    @java("int getAppearanceMode()")
    def get_appearance(self) -> int:
        return self.appearance

    @java("Font getFont()")
    def get_font(self) -> Font:
        return self.font or Font.of(look().font)

    @java("void setFont(Font?)")
    def set_font(self, font: Font | None) -> None:
        self.font = font
        self.changed()


@java_class(f"{PACKAGE}/ImageItem")
class ImageItem(Item):
    __slots__ = ("appearance", "description", "image")

    @java("new(String!, Image?, int, String!)", "new(String!, Image?, int, String!, int)")
    def __init__(
        self,
        label: String | None,
        image: Image | None,
        layout: int = 0,
        description: String | None = None,
        appearance: int = 0,
    ) -> None:
        super().__init__(label)
        self.image, self.description, self.appearance = image, description, _appearance(appearance)
        self.set_layout(layout)

    def shares_row(self) -> bool:
        return True

    def measure(self, room: int) -> Size:
        return (self.image.peer.getWidth(), self.image.peer.getHeight()) if self.image else (0, 0)

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        if self.image:
            g.drawImage(self.image.peer, 0, 0, 0)

    @java("Image getImage()")
    def get_image(self) -> Image | None:
        return self.image

    @java("void setImage(Image?)")
    def set_image(self, image: Image | None) -> None:
        self.image = image
        self.changed()

    @java("String getAltText()")
    def get_description(self) -> String | None:
        return self.description

    @java("void setAltText(String!)")
    def set_description(self, description: String | None) -> None:
        self.description = description

    @java("int getAppearanceMode()")
    def get_appearance(self) -> int:
        return self.appearance


@java_class(f"{PACKAGE}/Spacer")
class Spacer(Item):
    __slots__ = ("size",)

    @java("new(int, int)")
    def __init__(self, width: int, height: int) -> None:
        super().__init__(None)
        self.resize(width, height)

    @java("void setMinimumSize(int, int)")
    def resize(self, width: int, height: int) -> None:
        if width < 0 or height < 0:
            raise IllegalArgumentException(f"a spacer cannot be {width}x{height}")
        self.size = width, min(height, _LONGEST)
        self.changed()

    def shares_row(self) -> bool:
        return True

    def measure(self, room: int) -> Size:
        return min(self.size[0], room), self.size[1]

    @java(
        *("void addCommand(Command?)", "void setDefaultCommand(Command?)"),
        "void setLabel(String!)",
    )
    def refuse(self, _given: Object | None) -> None:
        raise IllegalStateException("a spacer has no label and no commands")


@java_class(f"{PACKAGE}/Form", work=costs.FORM_CALL)
class Form(Screen):
    __slots__ = ("state_listener",)

    is_form = True

    @java("new(String!)", "new(String!, Item[]?)")
    def __init__(self, title: String | None, items: list[Any] | None = None) -> None:
        super().__init__(title)
        self.state_listener: Object | None = None
        for item in items or ():
            self.append(item or null_pointer())

    def item_edited(self, item: Item) -> None:
        self.changed()
        if self.state_listener:
            told = step(self.state_listener, "void itemStateChanged(Item)", item)
            vm().singleton(Display).post(told)

    def _take(self, item: Item) -> None:
        if item.owner:
            raise IllegalStateException("the item is already in a Form or an Alert")
        self.adopt(item)

    def _let_go(self, item: Item) -> None:
        if item is self.focus:
            self.set_focus(None)
        item.hidden()
        item.owner = None
        self.changed()

    @java("int append(Item)")
    def append(self, item: Item) -> int:
        self.insert(len(self.items), item)
        return len(self.items) - 1

    @java("int append(String!)")
    def append_text(self, string: String | None) -> int:
        vm().allocate_instance(Item)
        return self.append(StringItem(None, string or null_pointer()))

    @java("int append(Image)")
    def append_image(self, image: Image) -> int:
        vm().allocate_instance(Item)
        return self.append(ImageItem(None, image))

    @java("void insert(int, Item)")
    def insert(self, index: int, item: Item) -> None:
        check_index(index, len(self.items) + 1)
        self._take(item)
        self.items.insert(index, item)

    @java("void set(int, Item)")
    def replace(self, index: int, item: Item) -> None:
        old = self.get(index)
        self._take(item)
        self._let_go(old)
        self.items[index] = item

    @java("void delete(int)")
    def delete(self, index: int) -> None:
        self._let_go(self.items.pop(check_index(index, len(self.items))))

    @java("void deleteAll()")
    def clear(self) -> None:
        while self.items:
            self._let_go(self.items.pop())

    @java("Item get(int)")
    def get(self, index: int) -> Item:
        return self.items[check_index(index, len(self.items))]

    @java("int size()")
    def size(self) -> int:
        return len(self.items)

    @java("void setItemStateListener(ItemStateListener?)")
    def set_state_listener(self, listener: Object | None) -> None:
        self.state_listener = listener


@methods_of(Display)("void setCurrentItem(Item)", work=costs.SET_CURRENT)
def set_current_item(self: Display, item: Item) -> None:
    form = item.owner
    if not (form and form.is_form):
        raise IllegalStateException("the item is not in a Form")
    form.reveal(item)
    self.set_current(form)
