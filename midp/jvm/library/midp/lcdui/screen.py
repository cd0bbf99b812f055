"""Screen: items under a title bar, with a focus and scrolling.

A Form's items come from the game. A List, a TextBox and an Alert create items of their own.
"""

from midp import lcdui
from midp.jvm.library.java.members import is_overridden
from midp.jvm.library.midp.lcdui.commands import Command, default_command_of
from midp.jvm.library.midp.lcdui.common import PACKAGE
from midp.jvm.library.midp.lcdui.display import Display, Displayable
from midp.jvm.library.midp.lcdui.item import Item, Size
from midp.jvm.library.midp.lcdui.layout import Placement, alignment_of, lay_out
from midp.jvm.library.midp.lcdui.theme import BACKGROUND, FOREGROUND, display_text, fill, get_theme
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import invoke
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import String
from midp.phone.engine import Fix

_AS_ARROWS = {"2": "UP", "8": "DOWN", "4": "LEFT", "6": "RIGHT", "5": "FIRE"}
_DIRECTIONS = {"UP": -1, "LEFT": -1, "DOWN": 1, "RIGHT": 1}


@java_class(f"{PACKAGE}/Screen", abstract=True)
class Screen(Displayable):
    __slots__ = (
        *("_grab", "_notified_size", "_scroll", "_size_posted", "_touch_start"),
        *("focus", "follow_focus", "items"),
    )

    instance_bytes, host_instance_bytes = costs.SCREEN_BYTES, costs.HOST_BYTES_PER_SCREEN
    is_form = False

    def __init__(self, title: String | None) -> None:
        super().__init__(title)
        self.items: list[Item] = []
        self.focus: Item | None = None
        self.follow_focus = False  # whether to scroll to the focused item at the next layout
        self._scroll = 0
        self._touch_start: tuple[int, int, bool] | None = None
        """The y and the scroll position when the touch began, and whether it has scrolled since."""
        self._grab: Item | None = None
        """The item that consumed the touch, and so receives its drags and its lift."""
        self._notified_size: Size | None = None
        self._size_posted = False

    def adopt(self, item: Item) -> None:
        """Become the item's owner."""
        item.owner = self
        self.mark_dirty()

    def on_item_edited(self, item: Item, by_game: bool = False) -> None:
        """The user has changed an item's value, or `by_game`, the game says so."""
        self.mark_dirty()

    def set_focus(self, item: Item | None, direction: int = 1) -> None:
        """`direction` is 1 if the focus is moving down, and -1 if it is moving up."""
        if item is not self.focus:
            if self.focus:
                self.focus.on_blur()
            self.focus = item
            if item:
                item.on_focus(direction)
        self.mark_dirty()

    def scroll_to_item(self, item: Item) -> None:
        """Scroll an item into view, and give it the focus if it can take it."""
        if item.is_focusable():
            self.set_focus(item)
        place = next(place for place in lay_out(self.items)[0] if place.item is item)
        self._scroll_into_view(place.y, place.y + place.height)
        self.mark_dirty()

    # Geometry

    def _scroll_into_view(self, top: int, bottom: int) -> None:
        pad = get_theme().pad
        self._scroll = min(max(self._scroll, bottom + pad - self.height()), top - pad)

    def _top(self) -> int:
        """The y at which the scrolled area starts, below the title and the ticker."""
        title_height = get_theme().bar_height if self._has_title() else 0
        return title_height + (get_theme().line_height if self.ticker else 0)

    def _has_title(self) -> bool:
        return bool(display_text(self.title))

    @java("int getWidth()")
    def width(self) -> int:
        return get_theme().content_width

    @java("int getHeight()")
    def height(self) -> int:
        return max(self.soft_keys_top() - self._top(), 1)

    def _has_size_to_notify(self) -> bool:
        """Whether the game overrides `sizeChanged`, and has yet to be told the present size."""
        if not (vm().device.has(Fix.MIDP_DETAILS) and is_overridden(self, "sizeChanged", "(II)V")):
            return False
        return self._notified_size != (self.width(), self.height())

    def _notify_size(self) -> None:
        self._size_posted = False
        if self.is_shown() and self._has_size_to_notify():
            self._notified_size = self.width(), self.height()
            invoke(self, "void sizeChanged(int, int)", *self._notified_size)

    def _update_layout(self) -> tuple[list[Placement], int]:
        """Lay the items out, and correct the focus and the scroll position to match.

        Returns the placements and their total height.
        """
        if not (self.focus and self.focus.owner is self and self.focus.is_focusable()):
            self.set_focus(next((item for item in self.items if item.is_focusable()), None))
        places, total = lay_out(self.items)
        if self.follow_focus and (place := self._focused_place(places)):
            self._scroll_into_view(*place.focus_span())
        self._scroll, self.follow_focus = max(min(self._scroll, total - self.height()), 0), False
        return places, total

    def _focused_place(self, places: list[Placement]) -> Placement | None:
        return next((place for place in places if place.item is self.focus), None)

    # Commands

    def available_commands(self) -> list[Command]:
        own = self.focus.commands if self.focus and self.focus.owner is self else []
        return list(dict.fromkeys(own + self.commands))

    def run_command(self, command: Command) -> None:
        if self.focus and command in self.focus.commands:
            self.focus.run_command(command)
        else:
            super().run_command(command)

    def on_fire(self) -> None:
        """Handle the FIRE key, if the focused item did not consume it."""
        if command := self._item_command() or default_command_of(self.available_commands()):
            self.run_command(command)

    def _item_command(self) -> Command | None:
        """The focused item's default command."""
        item = self.focus
        return (item.default_command or default_command_of(item.commands)) if item else None

    # Keys and touch

    def on_key(self, action: str, key: str) -> None:
        self._update_layout()
        self.mark_dirty()
        if self.focus:
            self.focus.on_key(action, key)
        if action == "release" or (action == "repeat" and key not in (*_DIRECTIONS, "CLEAR")):
            return
        if key in ("UP", "DOWN") and self._scroll_within_focus(_DIRECTIONS[key]):
            return
        for meaning in dict.fromkeys((key, _AS_ARROWS.get(key, key))):
            if self.focus and self.focus.on_key_press(meaning):
                self.follow_focus = True
                return
        if meaning in _DIRECTIONS:
            self._move_focus(_DIRECTIONS[meaning])
        elif meaning == "FIRE":
            self.on_fire()

    def _scroll_step(self) -> int:
        """How many pixels a key press scrolls: two thirds of the height, in whole lines."""
        return max(self.height() * 2 // 3 // get_theme().line_height, 1) * get_theme().line_height

    def _overflow(self, span: tuple[int, int], direction: int) -> int:
        """How many pixels a span reaches past the bottom (1) or top (-1) of the visible area."""
        return span[1] - self._scroll - self.height() if direction > 0 else self._scroll - span[0]

    def _scroll_within_focus(self, direction: int) -> bool:
        """Scroll if part of the focused item is hidden in that direction, and return True if so.

        This keeps the focus on an item until all of it has been seen.
        """
        place = self._focused_place(self._update_layout()[0])
        hidden = self._overflow(place.focus_span(), direction) if place else 0
        self._scroll += direction * min(max(hidden, 0), self._scroll_step())
        return hidden > 0

    def _move_focus(self, direction: int) -> None:
        """Focus the next focusable item, or just scroll if that would skip unseen text."""
        places = self._update_layout()[0][::direction]
        here = self._focused_place(places)
        ahead = places[places.index(here) + 1 :] if here else []
        target = next((place for place in ahead if place.item.is_focusable()), None)
        near_edge = (target.y + target.height, target.y) if target else (0, 0)
        if target and self._overflow(near_edge, direction) < self._scroll_step():
            self.set_focus(target.item, direction)
            self.follow_focus = True
        else:
            self._scroll += direction * self._scroll_step()

    def on_touch(self, action: str, x: int, y: int) -> None:
        places, top = self._update_layout()[0], self._top()
        self.mark_dirty()
        content_y = y - top + self._scroll
        if action == "touch":
            self._touch_start, self._grab = (y, self._scroll, False), None
        if self._touch_start is None:
            return
        start_y, start_scroll, moved = self._touch_start
        if action == "lift":
            self._touch_start = None
        place = self._hit_test(places, x, content_y) if self._grab or y >= top else None
        local = (x - place.origin[0], content_y - place.origin[1]) if place else (0, 0)
        offered = action == "touch" or self._grab
        if place and offered and place.item.on_touch(action, *local, place.content):
            self.set_focus(place.item)
            self._grab = place.item
        elif action == "drag" and (moved or abs(y - start_y) > get_theme().line_height // 2):
            self._touch_start = start_y, start_scroll, True
            self._scroll = start_scroll + start_y - y
        elif action == "lift" and not moved and place:
            self.set_focus(place.item)
            consumed = place.item.on_touch("tap", *local, place.content)
            if not consumed and (command := self._item_command()):
                self.run_command(command)

    def _hit_test(self, places: list[Placement], x: int, y: int) -> Placement | None:
        """The item that consumed the touch, if one did, or else the focusable item at a point."""
        if self._grab:
            return next((place for place in places if place.item is self._grab), None)
        focusable = (place for place in places if place.item.is_focusable())
        return next((place for place in focusable if place.contains(x, y)), None)

    # Each frame

    def tick(self) -> None:
        super().tick()
        if not self._size_posted and self._has_size_to_notify():
            self._size_posted = True
            vm().singleton(Display).post(self._notify_size)
        for item in self.items:
            item.tick()

    def post_repaints(self) -> None:
        vm().scheduler.meter(costs.HOST_WORK_PER_ENTRY_SEARCHED * len(self.items))
        for item in self.items:
            item.post_repaint()

    def on_show(self) -> None:
        self._notify_size()

    def on_hide(self) -> None:
        self._touch_start = None
        for item in self.items:
            item.on_hide()

    def render(self, g: lcdui.Graphics) -> None:
        theme, (places, total) = get_theme(), self._update_layout()
        top, height = self._top(), self.height()
        fill(g, BACKGROUND, (0, 0, theme.width, theme.height))
        if self._has_title():
            status = self.focus.status_text() if self.focus else ""
            theme.draw_title(g, 0, display_text(self.title), status)
        if self.ticker:
            theme.draw_ticker(g, top - theme.line_height, display_text(self.ticker.string))
        g.setClip(0, top, theme.width, height)
        for place in places:
            if -place.height - theme.pad < place.y - self._scroll < height + theme.pad:
                self._render_item(g, place, top - self._scroll)
        theme.draw_scroll_bar(g, (0, top, theme.width, height), self._scroll, total)

    def _render_item(self, g: lcdui.Graphics, place: Placement, offset_y: int) -> None:
        item, theme, top = place.item, get_theme(), place.y + offset_y
        if item is self.focus and not item.draws_focus:
            size = place.width + 2 * theme.margin, place.height + 2 * theme.pad
            theme.draw_focus(g, (place.x - theme.margin, top - theme.pad, *size))
        if place.label[1]:
            g.setColor(theme.accent)
            x = place.x + (place.width - place.label[0]) * alignment_of(item) // 2
            item.label_paragraph.draw(g, x, top, alignment_of(item))
        x, y = place.origin[0], place.origin[1] + offset_y
        g.translate(x, y)
        g.setColor(FOREGROUND)
        item.draw(g, place.content, item is self.focus)
        g.translate(-x, -y)
