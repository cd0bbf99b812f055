"""Form, and the items that only display something: StringItem, ImageItem and Spacer."""

from typing import Any

from midp import lcdui
from midp.errors import IllegalArgumentException, IllegalStateException
from midp.jvm.library.java.members import java_getter
from midp.jvm.library.midp.lcdui.common import PACKAGE, check_index, java_setter
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.library.midp.lcdui.graphics import Font, Image
from midp.jvm.library.midp.lcdui.item import Item, Paragraph, Size
from midp.jvm.library.midp.lcdui.layout import alignment_of
from midp.jvm.library.midp.lcdui.screen import Screen
from midp.jvm.library.midp.lcdui.theme import ALIGN_CENTRE, display_text, get_theme
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, methods_of
from midp.jvm.runtime.objects import Object, String, null_pointer
from midp.phone.engine import Fix

_MAX_SPACER_HEIGHT = 10_000


def _check_appearance(mode: int) -> int:
    if mode not in (Item.PLAIN, Item.HYPERLINK, Item.BUTTON):
        raise IllegalArgumentException(f"{mode} is not an appearance mode")
    return mode


@java_class(f"{PACKAGE}/StringItem")
class StringItem(Item):
    __slots__ = ("appearance", "font", "paragraph", "string")

    @java("new(String!, String!)", "new(String!, String!, int)")
    def __init__(self, label: String | None, string: String | None, appearance: int = 0) -> None:
        super().__init__(label)
        self.string, self.appearance = string, _check_appearance(appearance)
        self.font: Font | None = None
        self.paragraph = Paragraph()

    def shares_row(self) -> bool:
        """Most phones gave each text a row of its own, and games were written to suit."""
        requested = self.appearance == self.BUTTON or self.layout & self.LAYOUT_2
        return bool(requested) and not display_text(self.string).endswith("\n")

    def _inset(self) -> int:
        """A button's padding above and below its text. At each side it has twice as much."""
        return get_theme().margin if self.appearance == self.BUTTON else 0

    def measure(self, max_width: int) -> Size:
        text, font, inset = display_text(self.string), self.get_font().peer, self._inset()
        if self.appearance == self.HYPERLINK:
            style = font.getStyle() | font.STYLE_UNDERLINED
            font = font.getFont(font.getFace(), style, font.getSize())
        if self.locked_size[0] > 4 * inset:
            max_width = min(self.locked_size[0], max_width)
        width, height = self.paragraph.fit(text.removesuffix("\n"), font, max_width - 4 * inset)
        fills = self.layout & self.LAYOUT_EXPAND or self.locked_size[0] > 0
        return max_width if fills else width + 4 * inset, height + 2 * inset if text else 0

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        inset, align = self._inset(), alignment_of(self)
        if inset:
            get_theme().draw_box(g, (0, 0, *size), focused)
            align = ALIGN_CENTRE
            if focused:
                get_theme().draw_highlight(g, (1, 1, size[0] - 2, size[1] - 2))
        elif self.appearance == self.HYPERLINK:
            g.setColor(get_theme().accent)
        self.paragraph.draw(g, (size[0] - self.paragraph.size[0]) * align // 2, inset, align)

    get_text = java_getter("String getText()", "string")
    set_text = java_setter("void setText(String!)", "string", redraw=True)
    get_appearance = java_getter("int getAppearanceMode()", "appearance")
    set_font = java_setter("void setFont(Font?)", "font", redraw=True)

    @java("Font getFont()")
    def get_font(self) -> Font:
        return self.font or Font.of(get_theme().font)


@java_class(f"{PACKAGE}/ImageItem")
class ImageItem(Item):
    __slots__ = ("alt_text", "appearance", "image")

    @java("new(String!, Image?, int, String!)", "new(String!, Image?, int, String!, int)")
    def __init__(
        self,
        label: String | None,
        image: Image | None,
        layout: int = 0,
        alt_text: String | None = None,
        appearance: int = 0,
    ) -> None:
        super().__init__(label)
        self.image, self.alt_text, self.appearance = image, alt_text, _check_appearance(appearance)
        self.set_layout(layout)

    def shares_row(self) -> bool:
        return True

    def measure(self, max_width: int) -> Size:
        return (self.image.peer.getWidth(), self.image.peer.getHeight()) if self.image else (0, 0)

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        if self.image:
            g.drawImage(self.image.peer, 0, 0, 0)

    get_image = java_getter("Image getImage()", "image")
    set_image = java_setter("void setImage(Image?)", "image", redraw=True)
    get_alt_text = java_getter("String getAltText()", "alt_text")
    set_alt_text = java_setter("void setAltText(String!)", "alt_text")
    get_appearance = java_getter("int getAppearanceMode()", "appearance")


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
        self.size = width, min(height, _MAX_SPACER_HEIGHT)
        self.mark_dirty()

    def shares_row(self) -> bool:
        return True

    def measure(self, max_width: int) -> Size:
        return min(self.size[0], max_width), self.size[1]

    @java("void addCommand(Command?)", "void setDefaultCommand(Command?)", "void setLabel(String!)")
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

    def on_item_edited(self, item: Item, by_game: bool = False) -> None:
        """The listener hears of the user's edit before any later key can give a command."""
        self.mark_dirty()
        if self.state_listener:
            callback = step(self.state_listener, "void itemStateChanged(Item)", item)
            is_urgent = not by_game and vm().device.has(Fix.MIDP_DETAILS)
            vm().singleton(Display).post(callback, first=is_urgent)

    def _attach(self, item: Item) -> None:
        if item.owner:
            raise IllegalStateException("the item is already in a Form or an Alert")
        self.adopt(item)

    def _detach(self, item: Item) -> None:
        if item is self.focus:
            self.set_focus(None)
        item.on_hide()
        item.owner = None
        self.mark_dirty()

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
        self._attach(item)
        self.items.insert(index, item)

    @java("void set(int, Item)")
    def replace(self, index: int, item: Item) -> None:
        old = self.get(index)
        self._attach(item)
        self._detach(old)
        self.items[index] = item

    @java("void delete(int)")
    def delete(self, index: int) -> None:
        self._detach(self.items.pop(check_index(index, len(self.items))))

    @java("void deleteAll()")
    def clear(self) -> None:
        while self.items:
            self._detach(self.items.pop())

    @java("Item get(int)")
    def get(self, index: int) -> Item:
        return self.items[check_index(index, len(self.items))]

    @java("int size()")
    def size(self) -> int:
        return len(self.items)

    set_state_listener = java_setter(
        "void setItemStateListener(ItemStateListener?)", "state_listener"
    )


@methods_of(Display)("void setCurrentItem(Item)", work=costs.SET_CURRENT)
def set_current_item(self: Display, item: Item) -> None:
    form = item.owner
    if not (form and form.is_form):
        raise IllegalStateException("the item is not in a Form")
    form.scroll_to_item(item)
    self.set_current(form)
