"""java.util.Calendar, which is Gregorian and lenient unless a jar's subclass makes it otherwise."""

from typing import Any

from midp.errors import ArrayIndexOutOfBoundsException
from midp.jvm.library.java.members import java_getter, slot_field
from midp.jvm.library.java.util.dates import (
    DAY_MS,
    Date,
    Field,
    TimeZone,
    fields_to_ms,
    ms_to_fields,
)
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import new_array
from midp.jvm.runtime.calls import call
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.numbers import wrap32, wrap64
from midp.jvm.runtime.objects import Object
from midp.phone.engine import Fix

_FIELD_COUNT = 15
_FIELDS = frozenset(Field)


@java_class("java/util/Calendar", work=costs.CALENDAR_CALL)
class Calendar(Object):
    """`values` and `flags` are the protected arrays `fields` and `isSet`, made when first used.

    Only a jar's subclass uses them, and has its `computeFields` and `computeTime` called.
    """

    __slots__ = ("changes", "flags", "ms", "values", "zone")

    YEAR, MONTH, DATE, DAY_OF_MONTH, DAY_OF_WEEK = 1, 2, 5, 5, 7
    AM_PM, HOUR, HOUR_OF_DAY, MINUTE, SECOND, MILLISECOND = range(9, 15)
    SUNDAY, MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY = range(1, 8)
    JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE = range(6)
    JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER = range(6, 12)
    AM, PM = 0, 1

    time_field = slot_field("protected long time", "ms")

    @java("protected new()")
    def __init__(self, zone: TimeZone | None = None) -> None:
        self.zone, self.ms = zone or TimeZone(), vm().clock_ms
        self.changes: dict[int, int] = {}
        """The fields set since the time was last read, oldest first.

        They are applied together, so the day and the month can be set in either order.
        """

    @staticmethod
    @java("static Calendar getInstance()", "static Calendar getInstance(TimeZone)")
    def get_instance(zone: TimeZone | None = None) -> "Calendar":
        vm().allocate(Calendar.instance_bytes)
        return Calendar(zone)

    # What a subclass sees

    @property
    def _is_subclass(self) -> bool:
        return self.from_jar and vm().device.has(Fix.CLDC_DETAILS)

    @property
    @java("protected int[] fields")
    def fields(self) -> Any:
        if not hasattr(self, "values"):
            self.values = new_array("[I", _FIELD_COUNT)
        return self.values

    @fields.setter
    def fields(self, values: Any) -> None:
        self.values = values

    @property
    @java("protected boolean[] isSet")
    def is_set(self) -> Any:
        if not hasattr(self, "flags"):
            self.flags = new_array("[Z", _FIELD_COUNT)
        return self.flags

    @is_set.setter
    def is_set(self, flags: Any) -> None:
        self.flags = flags

    @java("protected void computeFields()")
    def compute_fields(self) -> None:
        """CLDC 1.0 has no such method, so a subclass may lack its own."""
        for field, value in self._local_fields().items():
            self.fields.ints[field], self.is_set.bytes[field] = value, 1

    @java("protected void computeTime()")
    def compute_time(self) -> None:
        """Of two fields that disagree, such as HOUR and HOUR_OF_DAY, the one set last wins."""
        fields, weekday = self._local_fields(), None
        for field, value in self.changes.items():
            fields[field] = value
            if field in (Field.HOUR, Field.AM_PM):
                fields[Field.HOUR_OF_DAY] = fields[Field.HOUR] + 12 * fields[Field.AM_PM]
            elif field == Field.HOUR_OF_DAY:
                fields[Field.AM_PM], fields[Field.HOUR] = divmod(value, 12)
            elif field in (Field.DATE, Field.DAY_OF_WEEK):
                weekday = value if field == Field.DAY_OF_WEEK else None
        if weekday is not None and vm().device.has(Fix.CLDC_DETAILS):
            midnight = fields_to_ms(fields | dict.fromkeys(range(Field.AM_PM, _FIELD_COUNT), 0))
            fields[Field.DATE] += weekday - ms_to_fields(midnight)[Field.DAY_OF_WEEK]
        standard_ms = fields_to_ms(fields)
        self.ms = wrap64(standard_ms - self._offset_ms(standard_ms, is_local=True))

    # Time zones

    def _offset_ms(self, ms: int, is_local: bool = False) -> int:
        """The zone's offset at a time. Only a jar's own zone can have daylight saving."""
        if not (self.zone.from_jar and vm().device.has(Fix.CLDC_DETAILS)):
            return int(call(self.zone, "int getRawOffset()"))
        if not is_local:
            ms += call(self.zone, "int getRawOffset()")
        at = ms_to_fields(ms)
        era, year = (1, at[Field.YEAR]) if at[Field.YEAR] > 0 else (0, 1 - at[Field.YEAR])
        date = era, wrap32(year), at[Field.MONTH], at[Field.DATE], at[Field.DAY_OF_WEEK]
        signature = "int getOffset(int, int, int, int, int, int)"
        return int(call(self.zone, signature, *date, ms % DAY_MS))

    def _local_fields(self) -> dict[int, int]:
        return ms_to_fields(self.ms + self._offset_ms(self.ms))

    get_time_zone = java_getter("TimeZone getTimeZone()", "zone")

    @java("void setTimeZone(TimeZone)")
    def set_time_zone(self, zone: TimeZone) -> None:
        self.zone = zone

    # The time and its fields

    @java("long getTimeInMillis()")
    def get_time_ms(self) -> int:
        if self.changes:
            if self._is_subclass:
                call(self, "void computeTime()")
            else:
                self.compute_time()
            self.changes = {}
        return self.ms

    @java("void setTimeInMillis(long)")
    def set_time_ms(self, ms: int) -> None:
        self.ms, self.changes = ms, {}
        if self._is_subclass:
            call(self, "void computeFields()")

    @java("Date getTime()")
    def get_time(self) -> Date:
        vm().allocate(Date.instance_bytes)
        return Date(self.get_time_ms())

    @java("void setTime(Date)")
    def set_time(self, date: Date) -> None:
        self.set_time_ms(date.ms)

    @staticmethod
    def _check_field(field: int) -> int:
        known = _FIELDS if vm().device.has(Fix.CLDC_DETAILS) else range(_FIELD_COUNT)
        if field not in known:
            raise ArrayIndexOutOfBoundsException(f"there is no calendar field {field}")
        return field

    @java("int get(int)")
    def get(self, field: int) -> int:
        self.get_time_ms()
        if self._is_subclass:
            call(self, "void computeFields()")
            return int(self.fields.ints[self._check_field(field)])
        return self._local_fields().get(self._check_field(field), 0)

    @java("void set(int, int)")
    def set(self, field: int, value: int) -> None:
        self._check_field(field)
        if self._is_subclass:
            if not self.changes:
                call(self, "void computeFields()")
            self.fields.ints[field], self.is_set.bytes[field] = value, 1
        self.changes.pop(field, None)
        self.changes[field] = value

    @java("boolean equals(Object)")
    def equals(self, other: Object | None) -> bool:
        return isinstance(other, Calendar) and self.get_time_ms() == other.get_time_ms()

    @java("boolean before(Object)")
    def before(self, other: Object | None) -> bool:
        return isinstance(other, Calendar) and self.get_time_ms() < other.get_time_ms()

    @java("boolean after(Object)")
    def after(self, other: Object | None) -> bool:
        return isinstance(other, Calendar) and other.before(self)
