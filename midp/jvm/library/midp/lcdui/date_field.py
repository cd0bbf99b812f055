"""DateField."""

from midp import lcdui
from midp.errors import IllegalArgumentException
from midp.jvm.library.java.members import java_getter
from midp.jvm.library.java.util.dates import Date, TimeZone, fields_to_ms, ms_to_fields
from midp.jvm.library.midp.lcdui.common import PACKAGE
from midp.jvm.library.midp.lcdui.item import Item, Size
from midp.jvm.library.midp.lcdui.theme import FOREGROUND, get_theme
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import String

_LEFT_RIGHT = {"LEFT": -1, "RIGHT": 1}
_DAY_MS = 86_400_000
_YEAR, _MONTH, _DAY, _HOUR, _MINUTE = 1, 2, 5, 11, 12  # Calendar's field numbers
_PARTS = {
    **{_YEAR: ("", 4, 1, 9999), _MONTH: ("-", 2, 0, 11), _DAY: ("-", 2, 1, 31)},
    **{_HOUR: (" ", 2, 0, 23), _MINUTE: (":", 2, 0, 59)},
}
"""For each part of a date: the separator before it, its digits, and its minimum and maximum."""


@java_class(f"{PACKAGE}/DateField")
class DateField(Item):
    """FIRE starts and ends editing. While editing, the arrows pick a part and change it."""

    __slots__ = ("editing", "local_ms", "mode", "offset_ms")

    DATE, TIME, DATE_TIME = 1, 2, 3

    @java("new(String!, int)", "new(String!, int, TimeZone?)")
    def __init__(self, label: String | None, mode: int, zone: TimeZone | None = None) -> None:
        super().__init__(label)
        self.offset_ms: int = getattr(zone, "offset_ms", 0)
        self.local_ms: int | None = None
        self.editing: int | None = None  # an index into `_parts()`
        self.set_mode(mode)

    get_mode = java_getter("int getInputMode()", "mode")

    @java("void setInputMode(int)")
    def set_mode(self, mode: int) -> None:
        if mode not in (self.DATE, self.TIME, self.DATE_TIME):
            raise IllegalArgumentException(f"{mode} is not an input mode")
        self.mode: int = mode
        self._store(self.local_ms)

    def _store(self, ms: int | None) -> None:
        """Store a local time, without the parts that the input mode does not show."""
        if ms is not None:
            ms -= ms % (_DAY_MS if self.mode == self.DATE else 60_000)
            ms = ms % _DAY_MS if self.mode == self.TIME else ms
        self.local_ms, self.editing = ms, None
        self.mark_dirty()

    @java("Date getDate()")
    def get_date(self) -> Date | None:
        vm().allocate(Date.instance_bytes)
        return None if self.local_ms is None else Date(self.local_ms - self.offset_ms)

    @java("void setDate(Date?)")
    def set_date(self, date: Date | None) -> None:
        """MIDP leaves a TIME field empty if it is given a time on any day but 1 January 1970."""
        ms = date.ms + self.offset_ms if date else None
        self._store(None if self.mode == self.TIME and not 0 <= (ms or 0) < _DAY_MS else ms)

    def _parts(self) -> list[int]:
        """The Calendar fields that the input mode shows."""
        return list(_PARTS)[3 * (self.mode == self.TIME) : 3 if self.mode == self.DATE else 5]

    def is_focusable(self) -> bool:
        return True

    def measure(self, max_width: int) -> Size:
        return max_width, get_theme().bar_height

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        theme, fields = get_theme(), ms_to_fields(self.local_ms or 0)
        theme.draw_box(g, (0, 0, *size), focused)
        g.setFont(theme.font)
        x = theme.margin
        for index, part in enumerate(self._parts()):
            separator, digits = _PARTS[part][0] if index else "", _PARTS[part][1]
            number = f"{fields[part] + (part == _MONTH):0{digits}}"
            number = "_" * digits if self.local_ms is None else number
            g.setColor(FOREGROUND)
            g.drawString(separator, x, theme.pad, 0)
            x, width = x + theme.font.stringWidth(separator), theme.font.stringWidth(number)
            if index == self.editing:
                theme.draw_highlight(g, (x - 1, 1, width + 1, size[1] - 2))
            g.drawString(number, x, theme.pad, 0)
            x += width

    def on_blur(self) -> None:
        self.editing = None

    def on_touch(self, action: str, x: int, y: int, size: Size) -> bool:
        return action == "tap" and self.on_key_press("FIRE")

    def on_key_press(self, key: str) -> bool:
        if key == "FIRE":
            if self.local_ms is None:
                self._store(vm().clock_ms + self.offset_ms)
                self.notify_edited()
            self.editing = 0 if self.editing is None else None
        elif self.editing is not None and key in _LEFT_RIGHT:
            self.editing = (self.editing + _LEFT_RIGHT[key]) % len(self._parts())
        elif self.editing is not None and key in ("UP", "DOWN"):
            self._step_part(self._parts()[self.editing], 1 if key == "UP" else -1)
        else:
            return False
        return True

    def _step_part(self, part: int, by: int) -> None:
        """Step one part, which wraps without carrying. The day is then clamped to the month."""
        fields = ms_to_fields(self.local_ms or 0)
        low, high = (1, _last_day(fields)) if part == _DAY else _PARTS[part][2:]
        fields[part] = low + (fields[part] + by - low) % (high - low + 1)
        self.local_ms = fields_to_ms(fields | {_DAY: min(fields[_DAY], _last_day(fields))})
        self.notify_edited()


def _last_day(fields: dict[int, int]) -> int:
    return ms_to_fields(fields_to_ms(fields | {_MONTH: fields[_MONTH] + 1, _DAY: 0}))[_DAY]
