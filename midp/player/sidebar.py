"""The panels beside the picture: the input display, the watched values and the search."""

from typing import TYPE_CHECKING

from midp.export.input_display import display_size, draw_display, last_input
from midp.lcdui.raster.framebuffer import Rgb, to_rgb
from midp.player.keymap import Bindings
from midp.player.panel_canvas import (
    BUTTON_HEIGHT,
    DIM_COLOUR,
    ERROR_COLOUR,
    Cell,
    PanelCanvas,
    wrapped,
)
from midp.player.panels import KEY_COLOUR, LINE_HEIGHT, TEXT_COLOUR, key_label
from midp.player.session import Session
from midp.player.watch_list import value_text

if TYPE_CHECKING:
    from midp.player.search_menu import SearchMenu

WIDTH = 220
_LOW_SCREEN = 96, 65  # for which the input display has its wide layout
_INPUT_WIDTH, _INPUT_HEIGHT = display_size(_LOW_SCREEN)
_HEADING_HEIGHT, _GAP = LINE_HEIGHT + 4, 3
_NOTE_LINES, _PATH_LINES, _HINT_LINES = 3, 4, 2
# The window is made to have room for this many rows. All three panels then fit in 320 pixels.
_LEAST_CANDIDATES, _LEAST_WATCHED, _LEAST_WATCHED_BESIDE_SEARCH = 4, 12, 3
_SEARCH_HEIGHT = (
    _HEADING_HEIGHT
    + 3 * BUTTON_HEIGHT
    + (_NOTE_LINES + 1 + _LEAST_CANDIDATES + _HINT_LINES) * LINE_HEIGHT
    + 3 * _GAP
)


class Sidebar:
    """Lays out and draws the panels that are shown. Its sizes are in pixels before scaling."""

    def __init__(self, session: Session, key_names: Bindings) -> None:
        self._session, self._key_names = session, key_names
        self.menu: SearchMenu | None = None  # until the first search
        self._cells: dict[Cell, tuple[int, int, int, int]] = {}

    def search_menu(self) -> "SearchMenu":
        from midp.player.search_menu import SearchMenu

        self.menu = self.menu or SearchMenu(self._session)
        return self.menu

    @property
    def open_menu(self) -> "SearchMenu | None":
        return self.menu if self.menu and self.menu.is_open else None

    @property
    def _least_watched(self) -> int:
        return _LEAST_WATCHED_BESIDE_SEARCH if self.open_menu else _LEAST_WATCHED

    def least_size(self) -> tuple[int, int]:
        """The room that the panels need. It is (0, 0) if none is shown."""
        width, height = (_INPUT_WIDTH, _INPUT_HEIGHT) if self._session.shows_input else (0, 0)
        if self._session.watch_list.shown:
            width, height = (
                WIDTH,
                height + _HEADING_HEIGHT + self._least_watched * LINE_HEIGHT + _GAP,
            )
        if self.open_menu:
            width, height = WIDTH, height + _SEARCH_HEIGHT
        return width, height

    def click(self, x: int, y: int) -> None:
        for cell, (left, top, width, height) in self._cells.items():
            if left <= x < left + width and top <= y < top + height:
                self.search_menu().click(*cell)
                self._cells = {}  # They may mean something else now.
                return

    def draw(self, height: int) -> Rgb:
        session, menu = self._session, self.open_menu
        width, least_height = self.least_size()
        cursor = (
            (menu.row, menu.column) if menu and menu.has_focus and not menu.dialog.prompt else None
        )
        canvas = PanelCanvas(width, max(height, least_height), cursor)
        canvas.y = _INPUT_HEIGHT if session.shows_input else 0
        if session.watch_list.shown:
            spare_rows = (canvas.height - least_height) // LINE_HEIGHT
            self._draw_watched(canvas, self._least_watched + spare_rows // (2 if menu else 1))
        if menu:
            self._draw_search(canvas, menu)
        self._cells, picture = canvas.cells, canvas.picture()
        if session.shows_input:
            display = to_rgb(draw_display(last_input(session.runner), _LOW_SCREEN))
            picture[:_INPUT_HEIGHT] = display[0, -1]
            picture[:_INPUT_HEIGHT, :_INPUT_WIDTH] = display
        return picture

    def _key(self, command: str) -> str:
        return key_label(command, self._key_names)

    def _draw_watched(self, canvas: PanelCanvas, room: int) -> None:
        watch_list = self._session.watch_list
        rows, paths = watch_list.rows(), len(watch_list.paths)
        title = f"Watched: {room} of {len(rows):,} fit" if len(rows) > room else "Watched"
        canvas.heading(title, f"{self._key('watch')} hides")
        if not rows:
            advice = f"Nothing yet. {self._key('search')} searches for a value to watch."
            canvas.paragraph(advice, 2, DIM_COLOUR)
        at = paths + canvas.cursor[0] if canvas.cursor and canvas.cursor[0] < 0 else 0
        first = max(at + 1 - room, 0)
        for index, row in enumerate(rows[first : first + room], first):
            canvas.value(row, index - paths if index < paths else None)
        canvas.y += _GAP

    def _draw_search(self, canvas: PanelCanvas, menu: "SearchMenu") -> None:
        canvas.heading("Search", f"{menu.count:,} candidate" + "s" * (menu.count != 1))
        note_colour = ERROR_COLOUR if menu.dialog.is_error else TEXT_COLOUR
        if menu.chosen is None:
            canvas.paragraph(menu.dialog.note, _NOTE_LINES, note_colour)
            label = "Since the last step, the value:"
        else:
            canvas.paragraph(menu.chosen, len(wrapped(menu.chosen, WIDTH, _PATH_LINES)))
            label = "Now " + value_text(self._session.watch_list.read(menu.chosen))
        if menu.dialog.prompt:
            canvas.line(
                f"{menu.dialog.prompt.question}: {menu.dialog.typed}_", KEY_COLOUR, keep_end=True
            )
        else:
            canvas.line(label, DIM_COLOUR if menu.chosen is None else KEY_COLOUR)
        canvas.y += _GAP
        buttons = menu.buttons()
        for index, row in enumerate(buttons):
            canvas.buttons([button.label for button in row], index)
        canvas.y += _GAP
        hints_top = canvas.height - _HINT_LINES * LINE_HEIGHT - _GAP
        room = (hints_top - canvas.y) // LINE_HEIGHT
        if menu.chosen is None:
            menu.page_rows = room
            first = max(menu.row - len(buttons), 0) // room * room
            for index, candidate in enumerate(menu.candidates(first, room), len(buttons) + first):
                canvas.value(candidate, index)
        else:
            canvas.paragraph(menu.dialog.note, room, note_colour)
        canvas.y = hints_top
        canvas.rule()
        canvas.paragraph(self._hint(menu), _HINT_LINES, DIM_COLOUR)

    def _hint(self, menu: "SearchMenu") -> str:
        if menu.dialog.prompt:
            return "Type a value, then Enter. Escape cancels."
        if not menu.has_focus:
            return f"Play until the value changes, then press {self._key('search')} or a button."
        if menu.chosen is not None:
            return "Arrows and Enter choose. Escape goes back."
        return f"Arrows and Enter choose. {self._key('search')} goes back to the game."
