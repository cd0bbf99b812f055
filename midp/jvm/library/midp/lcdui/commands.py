"""Command and CommandListener, and the soft keys with which the user picks a command."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from midp import lcdui
from midp.errors import IllegalArgumentException
from midp.jvm.library.java.members import java_getter
from midp.jvm.library.midp.lcdui.common import PACKAGE
from midp.jvm.library.midp.lcdui.theme import FOREGROUND, display_text, get_theme
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.objects import Object, String, null_pointer
from midp.kernels.masks import Rect
from midp.lcdui.graphics import LONGEST_QUEUED_TEXT
from midp.lcdui.graphics_state import target_of
from midp.lcdui.image import surface_of

if TYPE_CHECKING:
    from midp.jvm.library.midp.lcdui.display import Displayable

java_interface(f"{PACKAGE}/CommandListener", "void commandAction(Command, Displayable)")


@java_class(f"{PACKAGE}/Command")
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

    get_label = java_getter("String getLabel()", "label")
    get_long_label = java_getter("String getLongLabel()", "long_label")
    get_kind = java_getter("int getCommandType()", "kind")
    get_priority = java_getter("int getPriority()", "priority")


_BACK_TYPES = (Command.BACK, Command.CANCEL, Command.STOP, Command.EXIT)
_DEFAULT_TYPES = (Command.OK, Command.SCREEN, Command.ITEM)


def assign_soft_keys(commands: list[Command]) -> tuple[list[Command], list[Command]]:
    """The commands of the left key, by priority, and that of the right key, if it has one.

    The right key has the first of the BACK, CANCEL, STOP and EXIT commands, in that order. If there
    are exactly two commands and neither is of those types, it has the second.
    """
    vm().scheduler.meter(costs.HOST_WORK_PER_COMMAND_SORTED * len(commands))
    left = sorted(commands, key=lambda command: (command.kind in _BACK_TYPES, command.priority))
    right = [command for kind in _BACK_TYPES for command in left if command.kind == kind][:1]
    right = right or (left[1:] if len(left) == 2 else [])
    return [command for command in left if command not in right], right


def default_command_of(commands: list[Command]) -> Command | None:
    """The command that FIRE runs on a screen that has no other use for that key."""
    left = assign_soft_keys(commands)[0]
    return next((command for command in left if command.kind in _DEFAULT_TYPES), None)


def _key_label(commands: list[Command]) -> str:
    if len(commands) > 1:
        return "Options"
    return display_text(commands[0].label) if commands else ""


_last_bars: WeakKeyDictionary[SoftKeys, tuple[object, list[bytes]]] = WeakKeyDictionary()
"""Commands hold addresses, so they are kept out of save states."""


class SoftKeys:
    """The bar of command labels, and the menu that opens when a key has several commands."""

    def __init__(self) -> None:
        self._menu: list[Command] = []
        self._cursor = self._first = 0  # the highlighted row, and the first visible one
        self._owns_touch = False

    @property
    def is_open(self) -> bool:
        """Whether the menu is open, in which case it takes all the keys."""
        return bool(self._menu)

    def reset(self) -> None:
        self._menu, self._cursor, self._first = [], 0, 0

    def on_key(self, screen: Displayable, action: str, key: str) -> bool:
        """Return whether the event was consumed. Releases are not: they go where the press went."""
        if action == "release":
            return False
        if self._menu:
            if action == "press" or key in ("UP", "DOWN"):
                self._menu_key(screen, key)
            return True
        if action != "press" or key not in ("SOFT_LEFT", "SOFT_RIGHT"):
            return False
        commands = assign_soft_keys(screen.available_commands())[key == "SOFT_RIGHT"]
        if len(commands) > 1:
            self._menu = commands
            screen.mark_dirty()
        elif commands:
            screen.run_command(commands[0])
        return bool(commands)

    def _menu_key(self, screen: Displayable, key: str) -> None:
        if move := {"UP": -1, "2": -1, "DOWN": 1, "8": 1}.get(key):
            self._cursor = (self._cursor + move) % len(self._menu)
            self._first = min(max(self._first, self._cursor - self._row_count() + 1), self._cursor)
        elif key in ("FIRE", "5", "SOFT_LEFT"):
            command = self._menu[self._cursor]
            self.reset()
            if command in screen.available_commands():  # The game may have removed it by now.
                screen.run_command(command)
        elif key in ("SOFT_RIGHT", "CLEAR"):
            self.reset()
        screen.mark_dirty()

    def on_touch(self, screen: Displayable, action: str, x: int, y: int) -> bool:
        """Return whether the event was consumed. Drags and lifts go where their touch went."""
        if action != "touch":
            return self._owns_touch
        theme = get_theme()
        self._owns_touch = bool(self._menu)
        if y >= (theme.height - theme.bar_height if self._menu else screen.soft_keys_top()):
            key = "SOFT_LEFT" if 2 * x < theme.width else "SOFT_RIGHT"
            self._owns_touch = self.on_key(screen, "press", key)
        elif self._menu:
            left, top, width, height = self._menu_rect()
            inside = left <= x < left + width and top <= y < top + height
            self._cursor = self._first + (y - top) // theme.bar_height if inside else 0
            self._menu_key(screen, "FIRE" if inside else "CLEAR")
        return self._owns_touch

    def _row_count(self) -> int:
        """How many rows of the menu are visible."""
        return max(min(len(self._menu), (get_theme().height - 3) // get_theme().bar_height - 1), 1)

    def _menu_rect(self) -> Rect:
        """The menu's area, inside its border."""
        theme = get_theme()
        widest = max(theme.font.stringWidth(self._menu_label(command)) for command in self._menu)
        width = min(max(widest + 4 * theme.pad + 4, theme.width * 2 // 3), theme.width - 4)
        height = self._row_count() * theme.bar_height
        return 2, theme.height - theme.bar_height - height - 1, width, height

    @staticmethod
    def _menu_label(command: Command) -> str:
        return (display_text(command.long_label) or display_text(command.label))[:200]

    def render(self, screen: Displayable, g: lcdui.Graphics) -> None:
        theme, top = get_theme(), screen.soft_keys_top()
        if self._menu:
            self._render_menu(g)
            theme.draw_soft_keys(g, theme.height - theme.bar_height, "Select", "Cancel")
        elif top < theme.height:
            left, right = assign_soft_keys(screen.available_commands())
            self._render_bar(g, top, _key_label(left), _key_label(right))

    def _render_bar(self, g: lcdui.Graphics, top: int, left: str, right: str) -> None:
        """The bar is drawn under every picture and seldom changes, so its commands are reused."""
        surface = surface_of(target_of(g))
        drawn, commands = _last_bars.get(self, (None, []))
        if drawn == (top, left, right):
            surface.queue += commands
            return
        surface.flush()
        get_theme().draw_soft_keys(g, top, left, right)
        if len(left + right) <= LONGEST_QUEUED_TEXT:
            _last_bars[self] = (top, left, right), surface.queue.copy()

    def _render_menu(self, g: lcdui.Graphics) -> None:
        theme = get_theme()
        x, y, width, height = rect = self._menu_rect()
        row_height, text_width = theme.bar_height, width - 3 * theme.pad - 2
        theme.draw_box(g, (x - 1, y - 1, width + 2, height + 2), True)
        for row, command in enumerate(self._menu[self._first :][: self._row_count()]):
            g.setColor(FOREGROUND)
            if self._first + row == self._cursor:
                theme.draw_highlight(g, (x, y + row * row_height, width, row_height))
            text_rect = x + theme.margin, y + row * row_height, text_width, row_height
            theme.draw_text(g, self._menu_label(command), text_rect, theme.font)
        theme.draw_scroll_bar(g, rect, self._first * row_height, len(self._menu) * row_height)
