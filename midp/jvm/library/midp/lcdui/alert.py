"""Alert and AlertType."""

from __future__ import annotations

from functools import partial

from midp import lcdui
from midp.errors import IllegalArgumentException
from midp.jvm.library.midp.lcdui.commands import Command, default_of
from midp.jvm.library.midp.lcdui.display import Display, Displayable
from midp.jvm.library.midp.lcdui.drawing import Image
from midp.jvm.library.midp.lcdui.form import ImageItem, StringItem
from midp.jvm.library.midp.lcdui.item import PACKAGE, Item, Size
from midp.jvm.library.midp.lcdui.layout import lay_out
from midp.jvm.library.midp.lcdui.screen import Screen
from midp.jvm.library.midp.lcdui.theme import INK, PAPER, look
from midp.jvm.library.midp.lcdui.values import Gauge
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, methods_of
from midp.jvm.runtime.objects import Object, String

_DEFAULT_MS = 2000
_SIGNS = {
    **{"INFO": ("i", 0x3070D0), "WARNING": ("!", 0xE09010), "ERROR": ("x", 0xD03030)},
    **{"ALARM": ("!", 0xD03030), "CONFIRMATION": ("?", 0x30A050)},
}


@java_class(f"{PACKAGE}/AlertType")
class AlertType(Object):
    __slots__ = ("name",)

    @java("protected new()")
    def __init__(self, name: str = "INFO") -> None:
        self.name = name

    @java("boolean playSound(Display)")
    def play_sound(self, _display: Display) -> bool:
        return False


for _name in _SIGNS:
    methods_of(AlertType)(f"static AlertType {_name}")(partial(AlertType, _name))


@java_class(f"{PACKAGE}/AlertSign")
class Sign(Item):
    """The picture of an Alert that has a type but no image. The smallest screens go without."""

    __slots__ = ("kind",)

    def __init__(self, kind: AlertType) -> None:
        super().__init__(None)
        self.kind, self.layout = kind, self.LAYOUT_CENTER

    def measure(self, room: int) -> Size:
        side = 2 * look().line + 1 if look().height > 8 * look().line else 0
        return side, side

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        letter, colour = _SIGNS[self.kind.name]
        g.setColor(INK if look().plain else colour)
        g.fillArc(0, 0, *size, 0, 360)
        g.setColor(PAPER)
        font = lcdui.Font.getFont(0, lcdui.Font.STYLE_BOLD, lcdui.Font.SIZE_LARGE)
        look().write(g, letter, (1, 0, *size), font, 1)


class _Dismiss:
    """Alert.DISMISS_COMMAND, whose label is empty, and what stands for it on the soft key."""

    def __init__(self) -> None:
        self.command = Command(String(""), None, Command.OK, 0)
        self.soft_key = Command(String("OK"), None, Command.OK, 0)


@java_class(f"{PACKAGE}/Alert", work=costs.ALERT_CALL)
class Alert(Screen):
    __slots__ = ("following", "gauge", "kind", "picture", "shown_ms", "timeout_ms", "words")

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
        self.picture, self.words = (
            ImageItem(None, image, Item.LAYOUT_CENTER),
            StringItem(None, text),
        )
        self.words.layout = Item.LAYOUT_CENTER
        self.gauge: Gauge | None = None
        self.following: Displayable | None = None
        self.timeout_ms = _DEFAULT_MS
        self.shown_ms: int | None = None
        """When it came up; None once it has been dismissed or has timed out."""
        self.set_kind(kind)

    def _compose(self) -> None:
        sign = Sign(self.kind) if self.kind and not self.picture.image else self.picture
        self.items = [sign, self.words, *filter(None, [self.gauge])]
        for item in self.items:
            self.adopt(item)

    def made_current(self, previous: Displayable | None) -> None:
        self.following = previous.following if isinstance(previous, Alert) else previous
        self.shown()  # and again when it really is

    def shown(self) -> None:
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
            self.choose(self.offers()[0])

    def offers(self) -> list[Command]:
        return self.commands or [vm().singleton(_Dismiss).soft_key]

    def fire(self) -> None:
        offered = self.offers()
        if command := offered[0] if len(offered) == 1 else default_of(offered):
            self.choose(command)

    def choose(self, command: Command) -> None:
        """With a listener, it is for the game to say what is shown next."""
        self.shown_ms, own = None, vm().singleton(_Dismiss)
        if self.listener:
            super().choose(own.command if command is own.soft_key else command)
        elif self.is_shown():
            vm().singleton(Display).set_current(self.following)

    @staticmethod
    @java("static Command DISMISS_COMMAND")
    def dismiss_command() -> Command:
        return vm().singleton(_Dismiss).command

    @java("void addCommand(Command)")
    def add_command(self, command: Command) -> None:
        if command is not Alert.dismiss_command():
            super().add_command(command)

    @java("int getDefaultTimeout()")
    def default_timeout(self) -> int:
        return _DEFAULT_MS

    @java("int getTimeout()", work=costs.ALERT_GET_TIMEOUT)
    def get_timeout(self) -> int:
        """It waits for the user if there is a choice to make, or more to scroll to."""
        too_long = bool(self.words.string) and lay_out(self.items)[1] > self.height()
        waits = len(self.commands) > 1 or (too_long and not self.picture.image)
        return self.FOREVER if waits else self.timeout_ms

    @java("void setTimeout(int)")
    def set_timeout(self, timeout_ms: int) -> None:
        if timeout_ms <= 0 and timeout_ms != self.FOREVER:
            raise IllegalArgumentException(f"a timeout is positive or FOREVER, not {timeout_ms}")
        self.timeout_ms = timeout_ms

    @java("AlertType getType()")
    def get_kind(self) -> AlertType | None:
        return self.kind

    @java("void setType(AlertType?)")
    def set_kind(self, kind: AlertType | None) -> None:
        self.kind: AlertType | None = kind
        self._compose()

    @java("String getString()")
    def get_text(self) -> String | None:
        return self.words.string

    @java("void setString(String!)")
    def set_text(self, text: String | None) -> None:
        self.words.set_text(text)

    @java("Image getImage()")
    def get_image(self) -> Image | None:
        return self.picture.image

    @java("void setImage(Image?)")
    def set_image(self, image: Image | None) -> None:
        self.picture.image = image
        self._compose()

    @java("Gauge getIndicator()")
    def get_gauge(self) -> Gauge | None:
        return self.gauge

    @java("void setIndicator(Gauge?)")
    def set_gauge(self, gauge: Gauge | None) -> None:
        if (
            gauge
            and gauge is not self.gauge
            and (gauge.takes_focus() or gauge.owner or gauge.label)
        ):
            raise IllegalArgumentException("an indicator is a plain gauge that is nowhere else")
        if self.gauge:
            self.gauge.owner = None
        self.gauge = gauge
        self._compose()


@methods_of(Display)("void setCurrent(Alert, Displayable)", work=costs.SET_CURRENT)
def show_alert(self: Display, alert: Alert, following: Displayable) -> None:
    if isinstance(following, Alert):
        raise IllegalArgumentException("an Alert cannot follow an Alert")
    if alert is self.current:
        alert.shown()
    self.set_current(alert)
    alert.following = following
