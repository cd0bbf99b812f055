"""Laying out a Screen's items in rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from midp.jvm.library.midp.lcdui.item import Item, Size
from midp.jvm.library.midp.lcdui.theme import ALIGN_CENTRE, ALIGN_END, ALIGN_START, Span, get_theme
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm

_HORIZONTAL = {Item.LAYOUT_CENTER: ALIGN_CENTRE, Item.LAYOUT_RIGHT: ALIGN_END}
_VERTICAL = {Item.LAYOUT_TOP: ALIGN_START, Item.LAYOUT_VCENTER: ALIGN_CENTRE}


@dataclass
class Placement:
    """Where an item's label and content go. `y` counts from the top of the scrolled area."""

    item: Item
    label: Size
    content: Size
    x: int = 0
    y: int = 0

    @property
    def width(self) -> int:
        return max(self.label[0], self.content[0])

    @property
    def height(self) -> int:
        return self.label[1] + self.content[1]

    @property
    def origin(self) -> tuple[int, int]:
        """The top left corner of the content."""
        indent = (self.width - self.content[0]) * alignment_of(self.item) // 2
        return self.x + indent, self.y + self.label[1]

    def contains(self, x: int, y: int) -> bool:
        """Whether a point is on the item, or in the margin to its left or right."""
        margin = get_theme().margin
        return -margin <= x - self.x < self.width + margin and 0 <= y - self.y < self.height

    def focus_span(self) -> Span:
        """The item's `focus_span` within the scrolled area. A span from 0 includes the label."""
        top, bottom = self.item.focus_span() or (0, self.content[1])
        return self.origin[1] + top if top else self.y, self.origin[1] + bottom


def alignment_of(item: Item) -> int:
    """The horizontal alignment that an item's layout directives ask for: an ALIGN constant."""
    return _HORIZONTAL.get(item.layout & Item.LAYOUT_CENTER, ALIGN_START)


def _rows(items: Sequence[Item]) -> Iterator[list[Placement]]:
    width, pad, used = get_theme().content_width, get_theme().pad, 0
    row: list[Placement] = []
    for item in items:
        place = Placement(item, item.label_size(width), item.measure(width))
        if row and not (_may_follow(row[-1].item, item) and used + place.width <= width):
            yield row
            row, used = [], 0
        row.append(place)
        used += place.width + pad
    if row:
        yield row


def _may_follow(last: Item, item: Item) -> bool:
    """Whether `item` may go on the same row as `last`, if it fits."""
    newline = last.layout & Item.LAYOUT_NEWLINE_AFTER or item.layout & Item.LAYOUT_NEWLINE_BEFORE
    same_alignment = item.layout & Item.LAYOUT_CENTER in (0, last.layout & Item.LAYOUT_CENTER)
    return last.shares_row() and item.shares_row() and not newline and same_alignment


def lay_out(items: Sequence[Item]) -> tuple[list[Placement], int]:
    """Each item's placement, and the total height."""
    theme, places = get_theme(), []
    y = theme.pad
    vm().scheduler.meter(costs.HOST_WORK_PER_ITEM_LAID_OUT * len(items))
    with theme.text_budget():
        rows = list(_rows(items))
    for row in rows:
        height = max(place.height for place in row)
        spare = theme.content_width + theme.pad - sum(place.width + theme.pad for place in row)
        x = theme.margin + spare * alignment_of(row[0].item) // 2
        for place in row:
            align = _VERTICAL.get(place.item.layout & Item.LAYOUT_VCENTER, ALIGN_END)
            place.x, place.y = x, y + (height - place.height) * align // 2
            x += place.width + theme.pad
        places += row
        y += height + 2 * theme.pad if height else 0
    return places, y - theme.pad
