"""Date, TimeZone and Calendar. The phone's time zone is GMT, and every date is Gregorian."""

import datetime
import re

from midp.errors import ArrayIndexOutOfBoundsException
from midp.jvm.library.java.members import constant_method, java_getter
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.numbers import wrap32, wrap64
from midp.jvm.runtime.objects import Object

_DAY_MS = 86_400_000
_CYCLE_DAYS = 146_097
"""400 years, after which the calendar repeats. This maps any date into `datetime`'s range."""
_EPOCH = datetime.date(1970, 1, 1).toordinal()
_DAYS = "Sun Mon Tue Wed Thu Fri Sat"
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"

_YEAR, _MONTH, _DATE, _DAY_OF_WEEK, _AM_PM, _HOUR = 1, 2, 5, 7, 9, 10
_HOUR_OF_DAY, _MINUTE, _SECOND, _MILLISECOND = 11, 12, 13, 14


def ms_to_fields(ms: int) -> dict[int, int]:
    """Calendar's fields, by their constants, for a time in milliseconds since 1970."""
    days, ms = divmod(ms, _DAY_MS)
    cycles, day = divmod(days, _CYCLE_DAYS)
    date, hour = datetime.date.fromordinal(_EPOCH + day), ms // 3_600_000
    return {
        **{_YEAR: date.year + 400 * cycles, _MONTH: date.month - 1, _DATE: date.day},
        **{_DAY_OF_WEEK: (days + 4) % 7 + 1, _AM_PM: hour // 12, _HOUR: hour % 12},
        **{_HOUR_OF_DAY: hour, _MINUTE: ms // 60_000 % 60, _SECOND: ms // 1000 % 60},
        _MILLISECOND: ms % 1000,
    }


def fields_to_ms(fields: dict[int, int]) -> int:
    """The inverse of `ms_to_fields`. A field beyond its range carries into the next larger one."""
    years, month = divmod(fields[_MONTH], 12)
    cycles, year = divmod(fields[_YEAR] + years - 2000, 400)
    days = datetime.date(2000 + year, month + 1, 1).toordinal() - _EPOCH + cycles * _CYCLE_DAYS
    minutes = ((days + fields[_DATE] - 1) * 24 + fields[_HOUR_OF_DAY]) * 60 + fields[_MINUTE]
    return wrap64((minutes * 60 + fields[_SECOND]) * 1000 + fields[_MILLISECOND])


@java_class("java/util/Date")
class Date(Object):
    __slots__ = ("ms",)

    @java("new()", "new(long)", "void setTime(long)")
    def __init__(self, ms: int | None = None) -> None:
        self.ms = vm().clock_ms if ms is None else ms

    get_time = java_getter("long getTime()", "ms")

    @java("boolean equals(Object)")
    def equals(self, other: Object | None) -> bool:
        return isinstance(other, Date) and other.ms == self.ms

    @java("int hashCode()")
    def hash_code(self) -> int:
        return wrap32(self.ms ^ self.ms >> 32)

    @java("String toString()", work=costs.DATE_TO_STRING)
    def to_string(self) -> str:
        at = ms_to_fields(self.ms)
        day = f"{_DAYS.split()[at[_DAY_OF_WEEK] - 1]} {_MONTHS.split()[at[_MONTH]]} {at[_DATE]:02}"
        return f"{day} {at[_HOUR_OF_DAY]:02}:{at[_MINUTE]:02}:{at[_SECOND]:02} GMT {at[_YEAR]}"


@java_class("java/util/TimeZone")
class TimeZone(Object):
    __slots__ = ("name", "offset_ms")

    use_daylight_time = constant_method("boolean useDaylightTime()", result=False)
    get_available_ids = constant_method("static String[] getAvailableIDs()", result=("GMT", "UTC"))

    @java("new()")
    def __init__(self, name: str = "GMT", offset_ms: int = 0) -> None:
        self.name, self.offset_ms = name, offset_ms

    @staticmethod
    @java("static TimeZone getDefault()", "static TimeZone getTimeZone(String)")
    def get_time_zone(name: str = "GMT") -> "TimeZone":
        vm().allocate(TimeZone.instance_bytes)
        match = re.fullmatch(r"GMT([+-])([01]?[0-9]|2[0-3])(?::?([0-5][0-9]))?", name)
        if not match:
            return TimeZone("UTC" if name == "UTC" else "GMT")
        hours, minutes = int(match[2]), int(match[3] or 0)
        offset_ms = int(f"{match[1]}60000") * (hours * 60 + minutes)
        return TimeZone(f"GMT{match[1]}{hours:02}:{minutes:02}", offset_ms)

    get_id = java_getter("String getID()", "name")

    @java("int getRawOffset()", "int getOffset(int, int, int, int, int, int)")
    def get_offset(self, *_date: int) -> int:
        return self.offset_ms


@java_class("java/util/Calendar", work=costs.CALENDAR_CALL)
class Calendar(Object):
    __slots__ = ("changes", "ms", "zone")

    YEAR, MONTH, DATE, DAY_OF_MONTH, DAY_OF_WEEK = _YEAR, _MONTH, _DATE, _DATE, _DAY_OF_WEEK
    AM_PM, HOUR, HOUR_OF_DAY = _AM_PM, _HOUR, _HOUR_OF_DAY
    MINUTE, SECOND, MILLISECOND = _MINUTE, _SECOND, _MILLISECOND

    @java("protected new()")
    def __init__(self, zone: TimeZone | None = None) -> None:
        self.zone, self.ms = zone or TimeZone(), vm().clock_ms
        self.changes: dict[int, int] = {}
        """The fields set since the time was last read.

        They are applied together, so the day and the month can be set in either order.
        """

    @staticmethod
    @java("static Calendar getInstance()", "static Calendar getInstance(TimeZone)")
    def get_instance(zone: TimeZone | None = None) -> "Calendar":
        vm().allocate(Calendar.instance_bytes)
        return Calendar(zone)

    def _offset_ms(self) -> int:
        return int(call(self.zone, "int getRawOffset()"))

    @java("long getTimeInMillis()")
    def get_time_ms(self) -> int:
        if self.changes:
            fields = ms_to_fields(self.ms + self._offset_ms())
            for field, value in self.changes.items():
                fields[field] = value
                if field in (_HOUR, _AM_PM):
                    fields[_HOUR_OF_DAY] = fields[_HOUR] + 12 * fields[_AM_PM]
                elif field == _HOUR_OF_DAY:
                    fields[_AM_PM], fields[_HOUR] = divmod(value, 12)
            self.set_time_ms(wrap64(fields_to_ms(fields) - self._offset_ms()))
        return self.ms

    @java("void setTimeInMillis(long)")
    def set_time_ms(self, ms: int) -> None:
        self.ms, self.changes = ms, {}

    @java("Date getTime()")
    def get_time(self) -> Date:
        vm().allocate(Date.instance_bytes)
        return Date(self.get_time_ms())

    @java("void setTime(Date)")
    def set_time(self, date: Date) -> None:
        self.set_time_ms(date.ms)

    @staticmethod
    def _check_field(field: int) -> int:
        if not 0 <= field <= _MILLISECOND:
            raise ArrayIndexOutOfBoundsException(f"there is no calendar field {field}")
        return field

    @java("int get(int)")
    def get(self, field: int) -> int:
        return ms_to_fields(self.get_time_ms() + self._offset_ms()).get(self._check_field(field), 0)

    @java("void set(int, int)")
    def set(self, field: int, value: int) -> None:
        self.changes.pop(field, None)
        self.changes[self._check_field(field)] = value

    get_time_zone = java_getter("TimeZone getTimeZone()", "zone")

    @java("void setTimeZone(TimeZone)")
    def set_time_zone(self, zone: TimeZone) -> None:
        self.zone = zone

    @java("boolean equals(Object)")
    def equals(self, other: Object | None) -> bool:
        return isinstance(other, Calendar) and self.get_time_ms() == other.get_time_ms()

    @java("boolean before(Object)")
    def before(self, other: Object | None) -> bool:
        return isinstance(other, Calendar) and self.get_time_ms() < other.get_time_ms()

    @java("boolean after(Object)")
    def after(self, other: Object | None) -> bool:
        return isinstance(other, Calendar) and other.before(self)
