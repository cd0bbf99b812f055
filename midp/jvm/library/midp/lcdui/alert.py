"""Alert and AlertType."""

from functools import partial

from midp import lcdui
from midp.errors import IllegalArgumentException
from midp.jvm.library.java.members import constant_method, java_getter
from midp.jvm.library.midp.lcdui.commands import Command, default_command_of
from midp.jvm.library.midp.lcdui.common import PACKAGE
from midp.jvm.library.midp.lcdui.display import Display, Displayable
from midp.jvm.library.midp.lcdui.form import ImageItem, StringItem
from midp.jvm.library.midp.lcdui.gauge import Gauge
from midp.jvm.library.midp.lcdui.graphics import Image
from midp.jvm.library.midp.lcdui.item import Item, Size
from midp.jvm.library.midp.lcdui.layout import lay_out
from midp.jvm.library.midp.lcdui.screen import Screen
from midp.jvm.library.midp.lcdui.theme import ALIGN_CENTRE, BACKGROUND, FOREGROUND, get_theme
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, methods_of
from midp.jvm.runtime.objects import Object, String
from midp.phone.engine import Fix

_DEFAULT_TIMEOUT_MS = 2000
_SIGNS = {
    **{"INFO": ("i", 0x3070D0), "WARNING": ("!", 0xE09010), "ERROR": ("x", 0xD03030)},
    **{"ALARM": ("!", 0xD03030), "CONFIRMATION": ("?", 0x30A050)},
}
"""The letter and colour of each AlertType's icon."""


@java_class(f"{PACKAGE}/AlertType")
class AlertType(Object):
    __slots__ = ("name",)

    @java("protected new()")
    def __init__(self, name: str = "INFO") -> None:
        self.name = name

    play_sound = constant_method("boolean playSound(Display)", result=False)


for _name in _SIGNS:
    methods_of(AlertType)(f"static AlertType {_name}")(partial(AlertType, _name))


@java_class(f"{PACKAGE}/AlertSign")
class AlertSign(Item):
    """The icon of an Alert that has a type but no image. It is left out on the smallest screens."""

    __slots__ = ("kind",)

    def __init__(self, kind: AlertType) -> None:
        super().__init__(None)
        self.kind, self.layout = kind, self.LAYOUT_CENTER

    def measure(self, max_width: int) -> Size:
        theme = get_theme()
        side = 2 * theme.line_height + 1 if theme.height > 8 * theme.line_height else 0
        return side, side

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        letter, colour = _SIGNS[self.kind.name]
        g.setColor(FOREGROUND if get_theme().few_colours else colour)
        g.fillArc(0, 0, *size, 0, 360)
        g.setColor(BACKGROUND)
        font = lcdui.Font.getFont(0, lcdui.Font.STYLE_BOLD, lcdui.Font.SIZE_LARGE)
        get_theme().draw_text(g, letter, (1, 0, *size), font, ALIGN_CENTRE)


class _DismissCommands:
    """Alert.DISMISS_COMMAND, whose label is empty, and a labelled substitute for the soft key."""

    def __init__(self) -> None:
        self.command = Command(String(""), None, Command.OK, 0)
        self.soft_key = Command(String("OK"), None, Command.OK, 0)


def _may_be_indicator(gauge: Gauge) -> bool:
    is_set_up = gauge.listener or gauge.layout or gauge.locked_size != (-1, -1)
    if is_set_up and vm().device.has(Fix.MIDP_DETAILS):
        return False
    return not (gauge.is_focusable() or gauge.owner or gauge.label)


@java_class(f"{PACKAGE}/Alert", work=costs.ALERT_CALL)
class Alert(Screen):
    __slots__ = ("gauge", "image_item", "kind", "shown_ms", "successor", "text_item", "timeout_ms")

    FOREVER = -2

    @java("new(String!)", "new(String!, String!, Image?, AlertType?)")
    def __init__(
        self,
        title: String | None,
        text: String | None = None,
        image: Image | None = None,
        kind: AlertType | None = None,
    ) -> None:
        super().__init__(title)
        self.image_item = ImageItem(None, image, Item.LAYOUT_CENTER)
        self.text_item = StringItem(None, text)
        self.text_item.layout = Item.LAYOUT_CENTER
        self.gauge: Gauge | None = None
        self.successor: Displayable | None = None  # the screen to show when it is dismissed
        self.timeout_ms = _DEFAULT_TIMEOUT_MS
        self.shown_ms: int | None = None
        """When it was shown, or None once it has been dismissed or has timed out."""
        self.set_kind(kind)

    def _rebuild_items(self) -> None:
        """The items are the image or the icon, the text, and any gauge."""
        sign = AlertSign(self.kind) if self.kind and not self.image_item.image else self.image_item
        self.items = [sign, self.text_item, *filter(None, [self.gauge])]
        for item in self.items:
            self.adopt(item)

    def check_may_follow(self, previous: Displayable | None) -> None:
        """An Alert that has been dismissed may be replaced, as its listener is apt to do."""
        is_up = isinstance(previous, Alert) and previous.shown_ms is not None
        if is_up and previous is not self and vm().device.has(Fix.MIDP_DETAILS):
            raise IllegalArgumentException("an Alert cannot return to an Alert")

    def on_set_current(self, previous: Displayable | None) -> None:
        self.successor = previous.successor if isinstance(previous, Alert) else previous
        self.restart_timeout()

    def on_show(self) -> None:
        self.restart_timeout()
        super().on_show()

    def restart_timeout(self) -> None:
        self.shown_ms = vm().scheduler.now_ms

    def tick(self) -> None:
        super().tick()
        if self.shown_ms is None or self.timeout_ms == self.FOREVER:
            return
        if vm().scheduler.now_ms - self.shown_ms >= self.timeout_ms:
            self.shown_ms = None
            if self.get_timeout() != self.FOREVER:
                vm().singleton(Display).post(self._time_out)

    def _time_out(self) -> None:
        if self.is_shown():
            self.run_command(self.available_commands()[0])

    def available_commands(self) -> list[Command]:
        return self.commands or [vm().singleton(_DismissCommands).soft_key]

    def on_fire(self) -> None:
        offered = self.available_commands()
        if command := offered[0] if len(offered) == 1 else default_command_of(offered):
            self.run_command(command)

    def run_command(self, command: Command) -> None:
        """Show the next screen, unless there is a listener, which must then do so itself."""
        self.shown_ms, built_in = None, vm().singleton(_DismissCommands)
        if self.listener:
            super().run_command(built_in.command if command is built_in.soft_key else command)
        elif self.is_shown():
            vm().singleton(Display).set_current(self.successor)

    @staticmethod
    @java("static Command DISMISS_COMMAND")
    def dismiss_command() -> Command:
        return vm().singleton(_DismissCommands).command

    @java("void addCommand(Command)")
    def add_command(self, command: Command) -> None:
        if command is not Alert.dismiss_command():
            super().add_command(command)

    default_timeout = constant_method("int getDefaultTimeout()", result=_DEFAULT_TIMEOUT_MS)

    @java("int getTimeout()", work=costs.ALERT_GET_TIMEOUT)
    def get_timeout(self) -> int:
        """FOREVER if there are several commands, or if there is no image and it must scroll."""
        too_long = bool(self.text_item.string) and lay_out(self.items)[1] > self.height()
        waits = len(self.commands) > 1 or (too_long and not self.image_item.image)
        return self.FOREVER if waits else self.timeout_ms

    @java("void setTimeout(int)")
    def set_timeout(self, timeout_ms: int) -> None:
        if timeout_ms <= 0 and timeout_ms != self.FOREVER:
            raise IllegalArgumentException(f"a timeout is positive or FOREVER, not {timeout_ms}")
        self.timeout_ms = timeout_ms

    get_kind = java_getter("AlertType getType()", "kind")
    get_text = java_getter("String getString()", "text_item.string")
    get_image = java_getter("Image getImage()", "image_item.image")
    get_gauge = java_getter("Gauge getIndicator()", "gauge")

    @java("void setType(AlertType?)")
    def set_kind(self, kind: AlertType | None) -> None:
        self.kind: AlertType | None = kind
        self._rebuild_items()

    @java("void setString(String!)")
    def set_text(self, text: String | None) -> None:
        self.text_item.set_text(text)

    @java("void setImage(Image?)")
    def set_image(self, image: Image | None) -> None:
        self.image_item.image = image
        self._rebuild_items()

    @java("void setIndicator(Gauge?)")
    def set_gauge(self, gauge: Gauge | None) -> None:
        if gauge and gauge is not self.gauge and not _may_be_indicator(gauge):
            raise IllegalArgumentException("an indicator is a plain gauge that is nowhere else")
        if self.gauge:
            self.gauge.owner = None
        self.gauge = gauge
        self._rebuild_items()


@methods_of(Display)("void setCurrent(Alert, Displayable)", work=costs.SET_CURRENT)
def show_alert(self: Display, alert: Alert, successor: Displayable) -> None:
    if isinstance(successor, Alert):
        raise IllegalArgumentException("an Alert cannot follow an Alert")
    if alert is self.current:
        alert.restart_timeout()
    self.set_current(alert)
    alert.successor = successor
