"""Commands, and the soft keys that choose them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from midp import lcdui
from midp.errors import IllegalArgumentException
from midp.jvm.library.midp.lcdui.theme import INK, Box, look, shown_text
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.objects import Object, String, null_pointer

if TYPE_CHECKING:
    from midp.jvm.library.midp.lcdui.display import Displayable

java_interface(
    "javax/microedition/lcdui/CommandListener", "void commandAction(Command, Displayable)"
)


@java_class("javax/microedition/lcdui/Command")
class Command(Object):
    __slots__ = ("kind", "label", "long_label", "priority")

    SCREEN, BACK, CANCEL, OK, HELP, STOP, EXIT, ITEM = range(1, 9)

    @java("new(String!, String!, int, int)")
    def __init__(
        self, label: String | None, long_label: String | None, kind: int, priority: int
    ) -> None:
        if not self.SCREEN <= kind <= self.ITEM:
            raise IllegalArgumentException(f"{kind} is not a type of command")
        self.label, self.long_label = label or null_pointer(), long_label
        self.kind, self.priority = kind, priority

    @java("new(String!, int, int)")
    def without_long_label(self, label: String | None, kind: int, priority: int) -> None:
        Command.__init__(self, label, None, kind, priority)

    @java("String getLabel()")
    def get_label(self) -> String:
        return self.label

    @java("String getLongLabel()")
    def get_long_label(self) -> String | None:
        return self.long_label

    @java("int getCommandType()")
    def get_kind(self) -> int:
        return self.kind

    @java("int getPriority()")
    def get_priority(self) -> int:
        return self.priority


_LEAVING = (Command.BACK, Command.CANCEL, Command.STOP, Command.EXIT)


def arrange(commands: list[Command]) -> tuple[list[Command], list[Command]]:
    """Those of the left key, by priority, and the one of the right key, if any.

    The right key is the way out; with just two commands and no way out, it has the second.
    """
    vm().scheduler.meter(costs.HOST_WORK_PER_COMMAND_SORTED * len(commands))
    left = sorted(commands, key=lambda command: (command.kind in _LEAVING, command.priority))
    ways_out = [command for command in left if command.kind in _LEAVING]
    right = sorted(ways_out, key=lambda command: _LEAVING.index(command.kind))[:1]
    right = right or (left[1:] if len(left) == 2 else [])
    return [command for command in left if command not in right], right


def default_of(commands: list[Command]) -> Command | None:
    """What the middle key does on a screen that has no other use for it."""
    going_on = (Command.OK, Command.SCREEN, Command.ITEM)
    return next((each for each in arrange(commands)[0] if each.kind in going_on), None)


def _label(commands: list[Command]) -> str:
    return "Options" if len(commands) > 1 else "".join(shown_text(each.label) for each in commands)


class SoftKeys:
    """The bar of command labels, and the menu for those that do not fit."""

    def __init__(self) -> None:
        self._menu: list[Command] = []
        self._at = self._first = 0  # the highlighted row, and the first that is shown
        self._has_finger = False

    @property
    def is_open(self) -> bool:
        """Whether the menu is up, and takes all the keys."""
        return bool(self._menu)

    def reset(self) -> None:
        self._menu, self._at, self._first = [], 0, 0

    def key(self, shown: Displayable, action: str, key: str) -> bool:
        """Whether it takes a press, repeat or release. Releases go to whoever had the press."""
        if action == "release":
            return False
        if self._menu:
            if action == "press" or key in ("UP", "DOWN"):
                self._menu_key(shown, key)
            return True
        if action != "press" or key not in ("SOFT_LEFT", "SOFT_RIGHT"):
            return False
        commands = arrange(shown.offers())[key == "SOFT_RIGHT"]
        if len(commands) > 1:
            self._menu = commands
            shown.changed()
        elif commands:
            shown.choose(commands[0])
        return bool(commands)

    def _menu_key(self, shown: Displayable, key: str) -> None:
        if move := {"UP": -1, "2": -1, "DOWN": 1, "8": 1}.get(key):
            self._at = (self._at + move) % len(self._menu)
            self._first = min(max(self._first, self._at - self._rows() + 1), self._at)
        elif key in ("FIRE", "5", "SOFT_LEFT"):
            command = self._menu[self._at]
            self.reset()
            if command in shown.offers():  # A running game may have taken it away meanwhile.
                shown.choose(command)
        elif key in ("SOFT_RIGHT", "CLEAR"):
            self.reset()
        shown.changed()

    def touch(self, shown: Displayable, action: str, x: int, y: int) -> bool:
        if action != "touch":
            return self._has_finger
        sizes = look()
        self._has_finger = bool(self._menu)
        if y >= (sizes.height - sizes.bar if self._menu else shown.bar_top()):
            key = "SOFT_LEFT" if 2 * x < sizes.width else "SOFT_RIGHT"
            self._has_finger = self.key(shown, "press", key)
        elif self._menu:
            left, top, width, height = self._box()
            inside = left <= x < left + width and top <= y < top + height
            self._at = self._first + (y - top) // sizes.bar if inside else 0
            self._menu_key(shown, "FIRE" if inside else "CLEAR")
        return self._has_finger

    def _rows(self) -> int:
        return max(min(len(self._menu), (look().height - 3) // look().bar - 1), 1)

    def _box(self) -> Box:
        """The inside of the menu."""
        sizes = look()
        widest = max(sizes.font.stringWidth(self._name(command)) for command in self._menu)
        width = min(max(widest + 4 * sizes.pad + 4, sizes.width * 2 // 3), sizes.width - 4)
        height = self._rows() * sizes.bar
        return 2, sizes.height - sizes.bar - height - 1, width, height

    @staticmethod
    def _name(command: Command) -> str:
        return (shown_text(command.long_label) or shown_text(command.label))[:200]

    def render(self, shown: Displayable, g: lcdui.Graphics) -> None:
        sizes, top = look(), shown.bar_top()
        if self._menu:
            self._render_menu(g)
            sizes.soft_keys(g, sizes.height - sizes.bar, "Select", "Cancel")
        elif top < sizes.height:
            sizes.soft_keys(g, top, *map(_label, arrange(shown.offers())))

    def _render_menu(self, g: lcdui.Graphics) -> None:
        sizes = look()
        x, y, width, height = box = self._box()
        sizes.frame(g, (x - 1, y - 1, width + 2, height + 2), True)
        for row, command in enumerate(self._menu[self._first :][: self._rows()]):
            g.setColor(INK)
            if self._first + row == self._at:
                sizes.highlight(g, (x, y + row * sizes.bar, width, sizes.bar))
            place = x + sizes.pad + 1, y + row * sizes.bar, width - 3 * sizes.pad - 2, sizes.bar
            sizes.write(g, self._name(command), place, sizes.font)
        sizes.scroll_bar(g, box, self._first * sizes.bar, len(self._menu) * sizes.bar)
