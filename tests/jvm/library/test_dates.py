"""Calendar, Date, TimeZone and Timer."""

import pytest

from tests.jvm.library.java_tables import check, source

# Both classes also have the abstract methods that the JDK adds to CLDC's.
CLASSES = """
class Summer extends TimeZone {
    public int getRawOffset() { return 3600000; }
    public int getOffset(int era, int year, int month, int day, int weekday, int ms) {
        Main.log = era + " " + year + " " + month + " " + day + " " + weekday + " " + ms;
        return month > 2 && month < 10 ? 7200000 : 3600000;
    }
    public boolean useDaylightTime() { return true; }
    public boolean inDaylightTime(Date date) { return false; }
    public void setRawOffset(int offset) {}
}
class Seconds extends Calendar {
    protected void computeFields() { fields[SECOND] = (int) (time / 1000); }
    protected void computeTime() { time = isSet[SECOND] ? fields[SECOND] * 1000L : -1; }
    public void add(int field, int amount) {}
    public void roll(int field, boolean up) {}
    public int getMinimum(int field) { return 0; }
    public int getMaximum(int field) { return 0; }
    public int getGreatestMinimum(int field) { return 0; }
    public int getLeastMaximum(int field) { return 0; }
}
class Task extends TimerTask { public void run() {} }
"""
# Wednesday 30 June 2004, at 15:00
AT = "Calendar c = Calendar.getInstance(); c.setTime(new Date(1088607600000L));"
SUMMER = AT + "c.setTimeZone(new Summer());"


def setting(**fields):
    sets = (f"c.set(Calendar.{name}, {value});" for name, value in fields.items())
    return AT + "".join(sets) + "return c.getTime().toString().substring(0, 16);"


ROWS = [
    (setting(DAY_OF_WEEK=1), "Sun Jun 27 15:00", "Wed Jun 30 15:00"),
    (setting(DAY_OF_WEEK=7), "Sat Jul 03 15:00", "Wed Jun 30 15:00"),
    (setting(DAY_OF_WEEK=9), "Mon Jul 05 15:00", "Wed Jun 30 15:00"),
    (setting(DATE=9, DAY_OF_WEEK=2), "Mon Jun 07 15:00", "Wed Jun 09 15:00"),
    (setting(DAY_OF_WEEK=2, DATE=9), "Wed Jun 09 15:00"),
    (setting(MONTH=1), "Mon Mar 01 15:00"),
    (setting(MONTH=1, DATE=3), "Tue Feb 03 15:00"),
    (setting(MONTH=-1, DATE=0, MINUTE=-1), "Sun Nov 30 14:59"),
    (setting(HOUR=4), "Wed Jun 30 16:00"),
    (setting(AM_PM=0), "Wed Jun 30 03:00"),
    (setting(HOUR=4, HOUR_OF_DAY=1), "Wed Jun 30 01:00"),
    (setting(HOUR_OF_DAY=1, AM_PM=1), "Wed Jun 30 13:00"),
    (AT + 'return "" + c.get(3);', "ArrayIndexOutOfBoundsException", "0"),
    (AT + "c.set(15, 0); return c;", "ArrayIndexOutOfBoundsException"),
    (AT + "c.set(1, 987); return c.getTime().toString().substring(20);", "GMT 0987", "GMT 987"),
    (AT + 'c.setTimeZone(TimeZone.getTimeZone("GMT-8")); return "" + c.get(11);', "7"),
    (SUMMER + 'return c.get(11) + " " + log;', "17 1 2004 5 30 4 57600000", "16 "),
    (
        SUMMER + "c.set(2, 0); return c.getTime();",
        "Fri Jan 30 16:00:00 GMT 2004",
        "Fri Jan 30 15:00:00 GMT 2004",
    ),
    ('Calendar c = new Seconds(); c.setTime(new Date(99000)); return "" + c.get(13);', "99", "39"),
    (
        "Calendar c = new Seconds(); c.setTime(new Date(99000)); c.set(13, 5);"
        'return "" + c.getTime().getTime();',
        "5000",
        "65000",
    ),
    ('return "" + TimeZone.getDefault().getOffset(1, 2004, 1, 29, 1, 0);', "0"),
    *(
        (f'return "" + TimeZone.getDefault().getOffset({date});', "IllegalArgumentException", "0")
        for date in (
            "2, 1, 0, 1, 1, 0",
            "1, 1, 12, 1, 1, 0",
            "1, 1, 3, 31, 1, 0",
            "1, 1, 0, 1, 0, 0",
        )
    ),
    (
        'new Timer().schedule(new Task(), Long.MAX_VALUE); return "set";',
        "IllegalArgumentException",
        "set",
    ),
]


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(source(ROWS, CLASSES))


@pytest.mark.parametrize("engine", [1, 2])
def test_dates_follow_their_javadoc(jar, engine):
    check(jar, ROWS, engine)
