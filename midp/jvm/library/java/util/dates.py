"""Date, TimeZone, and dates as fields. The phone's zone is GMT, and every date is Gregorian."""

import datetime
import re
from enum import IntEnum

from midp.errors import IllegalArgumentException
from midp.jvm.library.java.members import constant_method, java_getter
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.numbers import wrap32, wrap64
from midp.jvm.runtime.objects import Object
from midp.phone.engine import Fix

DAY_MS = 86_400_000
_CYCLE_DAYS = 146_097
"""400 years, after which the calendar repeats. This maps any date into `datetime`'s range."""
_EPOCH = datetime.date(1970, 1, 1).toordinal()
_DAYS = "Sun Mon Tue Wed Thu Fri Sat"
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
_LONGEST_MONTHS = 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31


class Field(IntEnum):
    """Calendar's fields."""

    YEAR, MONTH, DATE, DAY_OF_WEEK, AM_PM, HOUR = 1, 2, 5, 7, 9, 10
    HOUR_OF_DAY, MINUTE, SECOND, MILLISECOND = 11, 12, 13, 14


def ms_to_fields(ms: int) -> dict[int, int]:
    """Calendar's fields, by their constants, for a time in milliseconds since 1970."""
    days, ms = divmod(ms, DAY_MS)
    cycles, day = divmod(days, _CYCLE_DAYS)
    date, hour = datetime.date.fromordinal(_EPOCH + day), ms // 3_600_000
    return {
        Field.YEAR: date.year + 400 * cycles,
        Field.MONTH: date.month - 1,
        Field.DATE: date.day,
        Field.DAY_OF_WEEK: (days + 4) % 7 + 1,
        Field.AM_PM: hour // 12,
        Field.HOUR: hour % 12,
        Field.HOUR_OF_DAY: hour,
        Field.MINUTE: ms // 60_000 % 60,
        Field.SECOND: ms // 1000 % 60,
        Field.MILLISECOND: ms % 1000,
    }


def fields_to_ms(fields: dict[int, int]) -> int:
    """The inverse of `ms_to_fields`. A field beyond its range carries into the next larger one."""
    years, month = divmod(fields[Field.MONTH], 12)
    cycles, year = divmod(fields[Field.YEAR] + years - 2000, 400)
    days = datetime.date(2000 + year, month + 1, 1).toordinal() - _EPOCH + cycles * _CYCLE_DAYS
    hours = (days + fields[Field.DATE] - 1) * 24 + fields[Field.HOUR_OF_DAY]
    minutes = hours * 60 + fields[Field.MINUTE]
    return wrap64((minutes * 60 + fields[Field.SECOND]) * 1000 + fields[Field.MILLISECOND])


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
        weekday, month = _DAYS.split()[at[Field.DAY_OF_WEEK] - 1], _MONTHS.split()[at[Field.MONTH]]
        time = f"{at[Field.HOUR_OF_DAY]:02}:{at[Field.MINUTE]:02}:{at[Field.SECOND]:02}"
        digits = 4 if vm().device.has(Fix.CLDC_DETAILS) else 1
        return f"{weekday} {month} {at[Field.DATE]:02} {time} GMT {at[Field.YEAR]:0{digits}}"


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
    get_raw_offset = java_getter("int getRawOffset()", "offset_ms")

    @java("int getOffset(int, int, int, int, int, int)")
    def get_offset(self, era: int, _year: int, month: int, day: int, weekday: int, ms: int) -> int:
        is_date = era in (0, 1) and 0 <= month < 12 and 1 <= day <= _LONGEST_MONTHS[month]
        is_valid = is_date and 1 <= weekday <= 7 and 0 <= ms < DAY_MS
        if not is_valid and vm().device.has(Fix.CLDC_DETAILS):
            raise IllegalArgumentException("the era, month, day, weekday or time is out of range")
        return self.offset_ms
