"""Gauge and DateField."""

from __future__ import annotations

from midp import lcdui
from midp.errors import IllegalArgumentException
from midp.jvm.library.java.util.dates import Date, TimeZone, fields_of, time_of
from midp.jvm.library.midp.lcdui.item import PACKAGE, Item, Size
from midp.jvm.library.midp.lcdui.theme import INK, look
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import String

_SIDEWAYS = {"LEFT": -1, "RIGHT": 1}
_PHASES, _PHASE_MS = 12, 120
_DAY_MS = 86_400_000
_YEAR, _MONTH, _DAY, _HOUR, _MINUTE = 1, 2, 5, 11, 12  # Calendar's numbers
# What is written before each part of a date, its digits, and its lowest and highest values.
_PARTS = {
    **{_YEAR: ("", 4, 1, 9999), _MONTH: ("-", 2, 0, 11), _DAY: ("-", 2, 1, 31)},
    **{_HOUR: (" ", 2, 0, 23), _MINUTE: (":", 2, 0, 59)},
}


@java_class(f"{PACKAGE}/Gauge")
class Gauge(Item):
    __slots__ = ("interactive", "limit", "phase", "value")

    INDEFINITE = -1
    CONTINUOUS_IDLE, INCREMENTAL_IDLE, CONTINUOUS_RUNNING, INCREMENTAL_UPDATING = range(4)

    @java("new(String!, boolean, int, int)")
    def __init__(self, label: String | None, interactive: bool, limit: int, value: int) -> None:
        super().__init__(label)
        self.interactive, self.limit, self.value, self.phase = bool(interactive), 1, 0, 0
        self.set_limit(limit)
        self.set_value(value)

    @java("boolean isInteractive()")
    def is_interactive(self) -> bool:
        return self.interactive

    @java("int getMaxValue()")
    def get_limit(self) -> int:
        return self.limit

    @java("void setMaxValue(int)")
    def set_limit(self, limit: int) -> None:
        if limit <= 0 and (self.interactive or limit != self.INDEFINITE):
            raise IllegalArgumentException(f"a gauge's maximum cannot be {limit}")
        same_kind = (limit == self.INDEFINITE) == (self.limit == self.INDEFINITE)
        self.limit = limit
        self.set_value(self.value if same_kind else 0)

    @java("int getValue()")
    def get_value(self) -> int:
        return self.value

    @java("void setValue(int)")
    def set_value(self, value: int) -> None:
        if self.limit != self.INDEFINITE:
            value = min(max(value, 0), self.limit)
        elif not self.CONTINUOUS_IDLE <= value <= self.INCREMENTAL_UPDATING:
            raise IllegalArgumentException(f"{value} is not a state of an indefinite gauge")
        self.value, self.phase = value, (self.phase + 1) % _PHASES
        self.changed()

    def tick(self) -> None:
        if (self.limit, self.value) == (self.INDEFINITE, self.CONTINUOUS_RUNNING):
            self.phase = vm().scheduler.now_ms // _PHASE_MS % _PHASES
            self.changed()

    def takes_focus(self) -> bool:
        return self.interactive or bool(self.commands)

    def measure(self, room: int) -> Size:
        return room, look().line

    def _track(self, width: int) -> int:
        """Its width. An interactive gauge has its value written after it."""
        digits = look().font.stringWidth("0" * len(str(self.limit))) + look().margin
        return max(width - digits * self.interactive, 8)

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        sizes, track = look(), self._track(size[0])
        sizes.frame(g, (0, 1, track, size[1] - 2), focused)
        if self.interactive:
            sizes.write(g, str(self.value), (0, 0, *size), sizes.font, 2)
        inside = track - 4
        if self.limit != self.INDEFINITE:
            sizes.highlight(g, (2, 3, inside * self.value // self.limit, size[1] - 6))
        elif self.value >= self.CONTINUOUS_RUNNING:
            swing = min(self.phase, _PHASES - self.phase)
            x = (inside - inside // 4) * swing // (_PHASES // 2)
            sizes.highlight(g, (2 + x, 3, inside // 4, size[1] - 6))

    def _slide(self, value: int) -> None:
        before = self.value
        self.set_value(value)
        if self.value != before:
            self.edited()

    def press(self, key: str) -> bool:
        if self.interactive and key in _SIDEWAYS:
            self._slide(self.value + _SIDEWAYS[key] * max(self.limit // 100, 1))
        return self.interactive and key in _SIDEWAYS

    def touch(self, action: str, x: int, y: int, size: Size) -> bool:
        if self.interactive:
            track = self._track(size[0])
            self._slide((x * self.limit + track // 2) // track)
        return self.interactive


@java_class(f"{PACKAGE}/DateField")
class DateField(Item):
    """The middle key starts and ends editing; then the arrows choose a part and change it."""

    __slots__ = ("editing", "local_ms", "mode", "offset_ms")

    DATE, TIME, DATE_TIME = 1, 2, 3

    @java("new(String!, int)", "new(String!, int, TimeZone?)")
    def __init__(self, label: String | None, mode: int, zone: TimeZone | None = None) -> None:
        super().__init__(label)
        self.offset_ms: int = getattr(zone, "offset_ms", 0)
        self.local_ms: int | None = None
        self.editing: int | None = None  # an index into `_parts()`
        self.set_mode(mode)

    @java("int getInputMode()")
    def get_mode(self) -> int:
        return self.mode

    @java("void setInputMode(int)")
    def set_mode(self, mode: int) -> None:
        if mode not in (self.DATE, self.TIME, self.DATE_TIME):
            raise IllegalArgumentException(f"{mode} is not an input mode")
        self.mode: int = mode
        self._keep(self.local_ms)

    def _keep(self, ms: int | None) -> None:
        """Only what the mode shows is kept."""
        if ms is not None:
            ms -= ms % (_DAY_MS if self.mode == self.DATE else 60_000)
            ms = ms % _DAY_MS if self.mode == self.TIME else ms
        self.local_ms, self.editing = ms, None
        self.changed()

    @java("Date getDate()")
    def get_date(self) -> Date | None:
        vm().allocate(Date.instance_bytes)
        return None if self.local_ms is None else Date(self.local_ms - self.offset_ms)

    @java("void setDate(Date?)")
    def set_date(self, date: Date | None) -> None:
        """MIDP leaves a TIME field empty if it is given a time on any day but 1 January 1970."""
        ms = date.ms + self.offset_ms if date else None
        self._keep(None if self.mode == self.TIME and not 0 <= (ms or 0) < _DAY_MS else ms)

    def _parts(self) -> list[int]:
        return list(_PARTS)[3 * (self.mode == self.TIME) : 3 if self.mode == self.DATE else 5]

    def takes_focus(self) -> bool:
        return True

    def measure(self, room: int) -> Size:
        return room, look().bar

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        sizes, fields = look(), fields_of(self.local_ms or 0)
        sizes.frame(g, (0, 0, *size), focused)
        g.setFont(sizes.font)
        x = sizes.margin
        for index, part in enumerate(self._parts()):
            lead, digits = _PARTS[part][0] if index else "", _PARTS[part][1]
            number = f"{fields[part] + (part == _MONTH):0{digits}}"
            number = "_" * digits if self.local_ms is None else number
            g.setColor(INK)
            g.drawString(lead, x, sizes.pad, 0)
            x, width = x + sizes.font.stringWidth(lead), sizes.font.stringWidth(number)
            if index == self.editing:
                sizes.highlight(g, (x - 1, 1, width + 1, size[1] - 2))
            g.drawString(number, x, sizes.pad, 0)
            x += width

    def leave(self) -> None:
        self.editing = None

    def touch(self, action: str, x: int, y: int, size: Size) -> bool:
        return action == "tap" and self.press("FIRE")

    def press(self, key: str) -> bool:
        if key == "FIRE":
            if self.local_ms is None:
                self._keep(vm().clock_ms + self.offset_ms)
                self.edited()
            self.editing = 0 if self.editing is None else None
        elif self.editing is not None and key in _SIDEWAYS:
            self.editing = (self.editing + _SIDEWAYS[key]) % len(self._parts())
        elif self.editing is not None and key in ("UP", "DOWN"):
            self._turn(self._parts()[self.editing], 1 if key == "UP" else -1)
        else:
            return False
        return True

    def _turn(self, part: int, by: int) -> None:
        """Parts go round without carrying, and a day past the month's end becomes its last."""
        fields = fields_of(self.local_ms or 0)
        low, high = (1, _last_day(fields)) if part == _DAY else _PARTS[part][2:]
        fields[part] = low + (fields[part] + by - low) % (high - low + 1)
        self.local_ms = time_of(fields | {_DAY: min(fields[_DAY], _last_day(fields))})
        self.edited()


def _last_day(fields: dict[int, int]) -> int:
    return fields_of(time_of(fields | {_MONTH: fields[_MONTH] + 1, _DAY: 0}))[_DAY]
