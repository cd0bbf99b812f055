"""Screen: a page of items under a title, with the focus and the scrolling.

A Form's items are the game's. A List, a TextBox and an Alert are pages of items of their own.
"""

from __future__ import annotations

from midp import lcdui
from midp.jvm.library.midp.lcdui.commands import Command, default_of
from midp.jvm.library.midp.lcdui.display import Displayable
from midp.jvm.library.midp.lcdui.item import PACKAGE, Item
from midp.jvm.library.midp.lcdui.layout import Place, across, lay_out
from midp.jvm.library.midp.lcdui.theme import INK, PAPER, look, shown_text
from midp.jvm.runtime import costs
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import String

_AS_ARROWS = {"2": "UP", "8": "DOWN", "4": "LEFT", "6": "RIGHT", "5": "FIRE"}
_DIRECTIONS = {"UP": -1, "LEFT": -1, "DOWN": 1, "RIGHT": 1}


@java_class(f"{PACKAGE}/Screen", abstract=True)
class Screen(Displayable):
    __slots__ = ("_finger", "_held", "_scroll", "focus", "follow", "items")

    instance_bytes, host_instance_bytes = costs.SCREEN_BYTES, costs.HOST_BYTES_PER_SCREEN
    is_form = False

    def __init__(self, title: String | None) -> None:
        super().__init__(title)
        self.items: list[Item] = []
        self.focus: Item | None = None
        self.follow = False
        """Whether to scroll to the focus, when the page is next laid out."""
        self._scroll = 0
        self._finger: tuple[int, int, bool] | None = None  # y and scroll when it came, and moved?
        self._held: Item | None = None  # the item that took the touch

    def adopt(self, item: Item) -> None:
        item.owner = self
        self.changed()

    def item_edited(self, item: Item) -> None:
        self.changed()

    def set_focus(self, item: Item | None, direction: int = 1) -> None:
        if item is not self.focus:
            if self.focus:
                self.focus.leave()
            self.focus = item
            if item:
                item.enter(direction)
        self.changed()

    def reveal(self, item: Item) -> None:
        """Scroll an item into sight, and give it the focus if it takes it."""
        if item.takes_focus():
            self.set_focus(item)
        place = next(place for place in lay_out(self.items)[0] if place.item is item)
        self._show_span(place.y, place.y + place.height)
        self.changed()

    # Geometry

    def _show_span(self, top: int, bottom: int) -> None:
        pad = look().pad
        self._scroll = min(max(self._scroll, bottom + pad - self.height()), top - pad)

    def _top(self) -> int:
        sizes = look()
        return (sizes.bar if self._has_title() else 0) + (sizes.line if self.ticker else 0)

    def _has_title(self) -> bool:
        return bool(shown_text(self.title))

    @java("int getWidth()")
    def width(self) -> int:
        return look().room

    @java("int getHeight()")
    def height(self) -> int:
        return max(self.bar_top() - self._top(), 1)

    def _settle(self) -> tuple[list[Place], int]:
        """Lay the page out, and bring the focus and the scrolling into line with it."""
        if not (self.focus and self.focus.owner is self and self.focus.takes_focus()):
            self.set_focus(next((item for item in self.items if item.takes_focus()), None))
        places, total = lay_out(self.items)
        if self.follow and (place := self._focus_in(places)):
            self._show_span(*place.focus_span())
        self._scroll, self.follow = max(min(self._scroll, total - self.height()), 0), False
        return places, total

    def _focus_in(self, places: list[Place]) -> Place | None:
        return next((place for place in places if place.item is self.focus), None)

    # Commands

    def offers(self) -> list[Command]:
        own = self.focus.commands if self.focus and self.focus.owner is self else []
        return list(dict.fromkeys(own + self.commands))

    def choose(self, command: Command) -> None:
        if self.focus and command in self.focus.commands:
            self.focus.choose(command)
        else:
            super().choose(command)

    def fire(self) -> None:
        """The middle key, if the item with the focus has no use for it."""
        if command := self._item_command() or default_of(self.offers()):
            self.choose(command)

    def _item_command(self) -> Command | None:
        return (self.focus.default or default_of(self.focus.commands)) if self.focus else None

    # Keys and touch

    def key(self, action: str, key: str) -> None:
        self._settle()
        self.changed()
        if self.focus:
            self.focus.hear(action, key)
        if action == "release" or (action == "repeat" and key not in (*_DIRECTIONS, "CLEAR")):
            return
        if key in ("UP", "DOWN") and self._scroll_to_focus(_DIRECTIONS[key]):
            return
        for meaning in dict.fromkeys((key, _AS_ARROWS.get(key, key))):
            if self.focus and self.focus.press(meaning):
                self.follow = True
                return
        if meaning in _DIRECTIONS:
            self._move(_DIRECTIONS[meaning])
        elif meaning == "FIRE":
            self.fire()

    def _stride(self) -> int:
        return max(self.height() * 2 // 3 // look().line, 1) * look().line

    def _beyond(self, span: tuple[int, int], direction: int) -> int:
        """How far a span of the page reaches past the edge of the screen."""
        return span[1] - self._scroll - self.height() if direction > 0 else self._scroll - span[0]

    def _scroll_to_focus(self, direction: int) -> bool:
        """The focus stays where it is until all of it has been seen."""
        place = self._focus_in(self._settle()[0])
        hidden = self._beyond(place.focus_span(), direction) if place else 0
        self._scroll += direction * min(max(hidden, 0), self._stride())
        return hidden > 0

    def _move(self, direction: int) -> None:
        """To the next item that takes the focus, but not past text that has yet to be seen."""
        places = self._settle()[0][::direction]
        here = self._focus_in(places)
        ahead = places[places.index(here) + 1 :] if here else []
        target = next((place for place in ahead if place.item.takes_focus()), None)
        near_edge = (target.y + target.height, target.y) if target else (0, 0)
        if target and self._beyond(near_edge, direction) < self._stride():
            self.set_focus(target.item, direction)
            self.follow = True
        else:
            self._scroll += direction * self._stride()

    def touch(self, action: str, x: int, y: int) -> None:
        places = self._settle()[0]
        self.changed()
        page_y = y - self._top() + self._scroll
        if action == "touch":
            self._finger, self._held = (y, self._scroll, False), None
        if self._finger is None:
            return
        start_y, start_scroll, moved = self._finger
        self._finger = None if action == "lift" else self._finger
        place = self._touched(places, x, page_y) if self._held or y >= self._top() else None
        within = (x - place.origin[0], page_y - place.origin[1]) if place else (0, 0)
        offered = action == "touch" or self._held
        if place and offered and place.item.touch(action, *within, place.content):
            self.set_focus(place.item)
            self._held = place.item
        elif action == "drag" and (moved or abs(y - start_y) > look().line // 2):
            self._finger, self._scroll = (start_y, start_scroll, True), start_scroll + start_y - y
        elif action == "lift" and not moved and place:
            self.set_focus(place.item)
            taken = place.item.touch("tap", *within, place.content)
            if not taken and (command := self._item_command()):
                self.choose(command)

    def _touched(self, places: list[Place], x: int, y: int) -> Place | None:
        margin = look().margin
        for place in places:
            inside = (
                -margin <= x - place.x < place.width + margin and 0 <= y - place.y < place.height
            )
            if place.item is self._held or (inside and not self._held and place.item.takes_focus()):
                return place
        return None

    # Each frame

    def tick(self) -> None:
        super().tick()
        for item in self.items:
            item.tick()

    def hidden(self) -> None:
        self._finger = None
        for item in self.items:
            item.hidden()

    def render(self, g: lcdui.Graphics) -> None:
        sizes, (places, total) = look(), self._settle()
        top, height = self._top(), self.height()
        g.setColor(PAPER)
        g.fillRect(0, 0, sizes.width, sizes.height)
        if self._has_title():
            sizes.title(g, 0, shown_text(self.title), self.focus.note() if self.focus else "")
        if self.ticker:
            sizes.ticker(g, top - sizes.line, shown_text(self.ticker.string))
        g.setClip(0, top, sizes.width, height)
        for place in places:
            if -place.height - sizes.pad < place.y - self._scroll < height + sizes.pad:
                self._render_item(g, place, top - self._scroll)
        sizes.scroll_bar(g, (0, top, sizes.width, height), self._scroll, total)

    def _render_item(self, g: lcdui.Graphics, place: Place, down: int) -> None:
        item, pad = place.item, look().pad
        if item is self.focus and not item.draws_focus:
            left = place.x - pad - 1
            look().tint(
                g, (left, place.y + down - pad, place.width + 2 * pad + 2, place.height + 2 * pad)
            )
        if place.label[1]:
            g.setColor(look().accent)
            x = place.x + (place.width - place.label[0]) * across(item) // 2
            item.caption.draw(g, x, place.y + down, across(item))
        x, y = place.origin[0], place.origin[1] + down
        g.translate(x, y)
        g.setColor(INK)
        item.draw(g, place.content, item is self.focus)
        g.translate(-x, -y)
