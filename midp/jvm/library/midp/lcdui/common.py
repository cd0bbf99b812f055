"""Small functions that the user interface classes share."""

from collections.abc import Callable
from typing import Any

from midp.jvm.runtime.declare import java
from midp.jvm.runtime.objects import java_error

PACKAGE = "javax/microedition/lcdui"


def java_setter(signature: str, attribute: str, redraw: bool = False) -> Callable[[Any, Any], None]:
    """A Java method that stores its argument. With `redraw`, it then calls `mark_dirty`."""

    def setter(self: Any, value: Any) -> None:
        setattr(self, attribute, value)
        if redraw:
            self.mark_dirty()

    return java(signature)(setter)


def check_index(index: int, count: int) -> int:
    """Return `index`, or throw IndexOutOfBoundsException unless it is from 0 to `count` - 1."""
    if not 0 <= index < count:
        raise java_error("java/lang/IndexOutOfBoundsException", f"{index} is not below {count}")
    return index
