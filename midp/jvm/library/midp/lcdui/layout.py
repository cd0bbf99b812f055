"""Laying items out in rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from midp.jvm.library.midp.lcdui.item import Item, Size
from midp.jvm.library.midp.lcdui.theme import Span, look
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm

_HALVES_ACROSS = {Item.LAYOUT_RIGHT: 2, Item.LAYOUT_CENTER: 1}
_HALVES_DOWN = {Item.LAYOUT_TOP: 0, Item.LAYOUT_VCENTER: 1}


@dataclass
class Place:
    """An item's label and content together. `y` counts from the top of the page."""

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
        """Of the content."""
        return self.x + (self.width - self.content[0]) * across(
            self.item
        ) // 2, self.y + self.label[1]

    def focus_span(self) -> Span:
        top, bottom = self.item.focus_span() or (0, self.content[1])
        return self.origin[1] + top if top else self.y, self.origin[1] + bottom


def across(item: Item) -> int:
    """How many halves of the spare width go before it."""
    return _HALVES_ACROSS.get(item.layout & Item.LAYOUT_CENTER, 0)


def _rows(items: Sequence[Item]) -> Iterator[list[Place]]:
    sizes, used = look(), 0
    row: list[Place] = []
    for item in items:
        place = Place(item, item.label_size(sizes.room), item.measure(sizes.room))
        if row and not (_may_follow(row[-1].item, item) and used + place.width <= sizes.room):
            yield row
            row, used = [], 0
        row.append(place)
        used += place.width + sizes.pad
    if row:
        yield row


def _may_follow(last: Item, item: Item) -> bool:
    return (
        last.shares_row()
        and item.shares_row()
        and not (
            last.layout & Item.LAYOUT_NEWLINE_AFTER or item.layout & Item.LAYOUT_NEWLINE_BEFORE
        )
        and item.layout & Item.LAYOUT_CENTER in (0, last.layout & Item.LAYOUT_CENTER)
    )


def lay_out(items: Sequence[Item]) -> tuple[list[Place], int]:
    """Each item's place, and the height of the page."""
    sizes, places = look(), []
    y = sizes.pad
    vm().scheduler.meter(costs.HOST_WORK_PER_ITEM_LAID_OUT * len(items))
    with sizes.page():
        rows = list(_rows(items))
    for row in rows:
        height = max(place.height for place in row)
        spare = sizes.room + sizes.pad - sum(place.width + sizes.pad for place in row)
        x = sizes.margin + spare * across(row[0].item) // 2
        for place in row:
            down = _HALVES_DOWN.get(place.item.layout & Item.LAYOUT_VCENTER, 2)
            place.x, place.y = x, y + (height - place.height) * down // 2
            x += place.width + sizes.pad
        places += row
        y += height + 2 * sizes.pad if height else 0
    return places, y - sizes.pad
