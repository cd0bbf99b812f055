"""Gauge."""

from midp import lcdui
from midp.errors import IllegalArgumentException
from midp.jvm.library.java.members import java_getter
from midp.jvm.library.midp.lcdui.common import PACKAGE
from midp.jvm.library.midp.lcdui.item import Item, Size
from midp.jvm.library.midp.lcdui.theme import ALIGN_END, get_theme
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import String

_LEFT_RIGHT = {"LEFT": -1, "RIGHT": 1}
_PHASES, _PHASE_MS = 12, 120  # of an indefinite gauge's animation


@java_class(f"{PACKAGE}/Gauge")
class Gauge(Item):
    __slots__ = ("interactive", "maximum", "phase", "value")

    INDEFINITE = -1
    CONTINUOUS_IDLE, INCREMENTAL_IDLE, CONTINUOUS_RUNNING, INCREMENTAL_UPDATING = range(4)

    @java("new(String!, boolean, int, int)")
    def __init__(self, label: String | None, interactive: bool, maximum: int, value: int) -> None:
        super().__init__(label)
        self.interactive, self.maximum, self.value, self.phase = bool(interactive), 1, 0, 0
        self.set_maximum(maximum)
        self.set_value(value)

    is_interactive = java_getter("boolean isInteractive()", "interactive")
    get_maximum = java_getter("int getMaxValue()", "maximum")
    get_value = java_getter("int getValue()", "value")

    @java("void setMaxValue(int)")
    def set_maximum(self, maximum: int) -> None:
        if maximum <= 0 and (self.interactive or maximum != self.INDEFINITE):
            raise IllegalArgumentException(f"a gauge's maximum cannot be {maximum}")
        same_kind = (maximum == self.INDEFINITE) == (self.maximum == self.INDEFINITE)
        self.maximum = maximum
        self.set_value(self.value if same_kind else 0)

    @java("void setValue(int)")
    def set_value(self, value: int) -> None:
        if self.maximum != self.INDEFINITE:
            value = min(max(value, 0), self.maximum)
        elif not self.CONTINUOUS_IDLE <= value <= self.INCREMENTAL_UPDATING:
            raise IllegalArgumentException(f"{value} is not a state of an indefinite gauge")
        self.value, self.phase = value, (self.phase + 1) % _PHASES
        self.mark_dirty()

    def tick(self) -> None:
        if (self.maximum, self.value) == (self.INDEFINITE, self.CONTINUOUS_RUNNING):
            self.phase = vm().scheduler.now_ms // _PHASE_MS % _PHASES
            self.mark_dirty()

    def is_focusable(self) -> bool:
        return self.interactive or bool(self.commands)

    def measure(self, max_width: int) -> Size:
        return max_width, get_theme().line_height

    def _track_width(self, width: int) -> int:
        """The width of the bar. An interactive gauge leaves room after it for its value."""
        digits = get_theme().font.stringWidth("0" * len(str(self.maximum))) + get_theme().margin
        return max(width - digits * self.interactive, 8)

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        theme, track = get_theme(), self._track_width(size[0])
        theme.draw_box(g, (0, 1, track, size[1] - 2), focused)
        if self.interactive:
            theme.draw_text(g, str(self.value), (0, 0, *size), theme.font, ALIGN_END)
        inside = track - 4
        if self.maximum != self.INDEFINITE:
            theme.draw_highlight(g, (2, 3, inside * self.value // self.maximum, size[1] - 6))
        elif self.value >= self.CONTINUOUS_RUNNING:
            position = min(self.phase, _PHASES - self.phase)
            x = (inside - inside // 4) * position // (_PHASES // 2)
            theme.draw_highlight(g, (2 + x, 3, inside // 4, size[1] - 6))

    def _slide(self, value: int) -> None:
        """Set the value for the user, and notify the listener if it changed."""
        before = self.value
        self.set_value(value)
        if self.value != before:
            self.notify_edited()

    def on_key_press(self, key: str) -> bool:
        if self.interactive and key in _LEFT_RIGHT:
            self._slide(self.value + _LEFT_RIGHT[key] * max(self.maximum // 100, 1))
        return self.interactive and key in _LEFT_RIGHT

    def on_touch(self, action: str, x: int, y: int, size: Size) -> bool:
        if self.interactive:
            track = self._track_width(size[0])
            self._slide((x * self.maximum + track // 2) // track)
        return self.interactive
