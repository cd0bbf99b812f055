"""The search panel's state: its buttons, its cursor and its candidates.

The cursor's row counts the rows of buttons from 0, and goes on into the candidates below them.
Negative rows are the watched paths above them.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from midp.errors import InputError
from midp.player.dialog import Dialog, Prompt
from midp.player.session import Session
from midp.player.watch_list import Row, value_text
from midp.replay.pokes import read_value
from midp.search.candidates import Search, watch_options
from midp.util.text import escaped

MAX_PRINTED = 20  # candidates
_UNDO_BUTTON = 1, 2  # its row and column
_FIRST_NOTE = "Type the number that the game shows. Or play on, and then say how it has changed."


class Button(NamedTuple):
    label: str
    run: Callable[[], None]


class SearchMenu:
    """A search for one of the game's values. While it has the focus, the game is paused."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._search: Search | None = None
        self._before_restart: Search | None = None
        self.is_open = self.has_focus = self._was_running = False
        self.row = self.column = 0
        self.page_rows = 1  # how many candidates the panel has room for
        self.chosen: str | None = None
        """The path whose own page is shown in place of the candidates."""
        self._cursor_before_choosing = 0, 0
        self.dialog = Dialog()
        self._has_narrowed, self._printed = False, ""

    # Opening and closing

    def focus(self) -> None:
        """Show the panel and take the keys. The first time, start a search."""
        if not self.has_focus:
            self._was_running, self._session.paused = not self._session.paused, True
        self.is_open = self.has_focus = True
        if self._search is None:
            self.restart()

    def play_on(self) -> None:
        """Give the keys back to the game, which goes on unless the user had paused it."""
        if self.has_focus and self._was_running:
            self._session.paused = False
        self.has_focus, self.dialog.prompt = False, None
        self._leave_chosen()

    def close(self) -> None:
        """Hide the panel. The search is kept for when it is opened again."""
        self.play_on()
        self.is_open, self.row, self.column = False, 0, 0
        self.print_result()

    def back(self) -> None:
        """Leave the prompt, or else a path's page, or else the panel."""
        if self.dialog.prompt:
            self.dialog.prompt = None
            self.dialog.say("")
        elif self.chosen is not None:
            self._leave_chosen()
        else:
            self.play_on()

    # What is shown

    @property
    def count(self) -> int:
        return len(self._search.values) if self._search else 0

    def _paths(self, first: int, count: int) -> list[str]:
        return list(islice(self._search.values if self._search else (), first, first + count))

    def candidates(self, first: int, count: int) -> list[Row]:
        """Some candidates with their values now. `changed` means since the last step."""
        before, rows = self._search.values if self._search else {}, []
        for path in self._paths(first, count):
            text = value_text(self._session.watch_list.read(path))
            rows.append(Row(path, text, text != value_text(before[path])))
        return rows

    def buttons(self) -> list[list[Button]]:
        if (path := self.chosen) is not None:
            watch_list = self._session.watch_list
            row = [Button("Set value…", lambda: self._ask_for_poke(path))]
            if path in watch_list.picked or path not in watch_list.paths:
                label = "Unwatch" if path in watch_list.picked else "Watch"
                row.insert(0, Button(label, lambda: self._toggle_watch(path)))
            return [[*row, Button("Back", self._leave_chosen)]]

        def narrowing(label: str) -> Button:
            return Button(label, lambda: self.narrow(label.lower()))

        return [
            [narrowing("Rose"), narrowing("Fell"), Button("Equals…", self.ask_for_number)],
            [narrowing("Changed"), narrowing("Unchanged"), Button("Undo", self.undo)],
            [
                Button("Restart", self.restart),
                Button("Print paths", self.print_candidates),
                Button("Close", self.close),
            ],
        ]

    # The cursor

    def move(self, right: int, down: int) -> None:
        """Move the cursor. Among the candidates, left and right turn the page."""
        buttons, watch_list = self.buttons(), self._session.watch_list
        is_list = self.chosen is None
        first = -len(watch_list.paths) if is_list and watch_list.shown else 0
        last = len(buttons) - 1 + (self.count if is_list else 0)
        if self.row >= len(buttons) and right:
            first, down = min(len(buttons), last), right * self.page_rows
        self.row = min(max(self.row + down, first), last)
        if 0 <= self.row < len(buttons):
            self.column = min(max(self.column + right, 0), len(buttons[self.row]) - 1)

    def activate(self) -> None:
        """Press the button under the cursor, or open the page of the path under it."""
        self.move(0, 0)
        buttons = self.buttons()
        if self.row < 0:
            self._choose(self._session.watch_list.paths[self.row])
        elif self.row < len(buttons):
            with self.dialog.errors_as_notes():
                buttons[self.row][self.column].run()
        else:
            self._choose(self._paths(self.row - len(buttons), 1)[0])

    def click(self, row: int, column: int) -> None:
        self.dialog.prompt = None
        if row < 0:
            self._leave_chosen()
        self.row, self.column = row, column
        self.activate()

    def _choose(self, path: str) -> None:
        self.focus()
        self._cursor_before_choosing = self.row, self.column
        self.chosen, self.row, self.column = path, 0, 0
        self.dialog.say("")

    def _leave_chosen(self) -> None:
        if self.chosen is not None:
            self.chosen = None
            self.row, self.column = self._cursor_before_choosing
            self.move(0, 0)

    # Typing

    def _ask(self, prompt: Prompt) -> None:
        self.focus()
        self.dialog.ask(prompt)

    def ask_for_number(self) -> None:
        """Ask for what a typed number means here: a condition, or a chosen path's new value."""
        if self.chosen is None:
            self._ask(Prompt("Equals", self.narrow))
        else:
            with self.dialog.errors_as_notes():
                self._ask_for_poke(self.chosen)

    def _ask_for_poke(self, path: str) -> None:
        self._session.check_can_poke()
        self._ask(Prompt("Set to", lambda text: self._poke(path, text)))

    # Searching

    def restart(self) -> None:
        if self._has_narrowed:
            self._before_restart = self._search
        self._search, self._has_narrowed = Search(self._session.emulator), False
        self.row = self.column = 0
        self.dialog.say(
            _FIRST_NOTE if self.count else "The game has no values yet. Play, then Restart."
        )

    def narrow(self, condition: str) -> None:
        assert self._search
        before = self.count
        if before:  # An empty step would only be in the way of Undo.
            self._search.narrow(self._session.emulator, condition)
            self._has_narrowed = True
        if not self.count:
            self.row, self.column = _UNDO_BUTTON
            advice = "Undo goes back. If a level has begun since the search did, Restart."
        elif self.count > MAX_PRINTED:
            advice = "Play on, and narrow again."
        else:
            advice = "Pick one below to watch or set it" + ", or narrow again" * (self.count > 1)
            advice += "."
        self.dialog.say(f"Kept {self.count:,} of {before:,} ({condition}). {advice}")
        self.move(0, 0)

    def undo(self) -> None:
        undone = self._search and self._search.undo()
        if not undone and self._before_restart:
            self._search, self._before_restart = self._before_restart, None
            undone = self._has_narrowed = True
        self.dialog.say("The last step is undone." if undone else "There is no step to undo.")

    def _toggle_watch(self, path: str) -> None:
        watch_list = self._session.watch_list
        watch_list.toggle(path)
        self._leave_chosen()
        if path in watch_list.picked:
            self._print(watch_list.paths)
            self.dialog.say("Watching it. Its --watch option is printed on the terminal.")

    def _poke(self, path: str, text: str) -> None:
        value = read_value(text)
        if isinstance(self._session.watch_list.read(path), str) and isinstance(value, int | float):
            value = text  # such as a score that is kept as text
        self._session.poke(path, value)
        self._leave_chosen()
        self.dialog.say(f"Set to {value_text(value)}. The log records it, and rewinding undoes it.")

    # The result

    def print_candidates(self) -> None:
        if not self.count:
            raise InputError("There are no paths to print.")
        self._print(self._paths(0, MAX_PRINTED))
        which = f"The first {MAX_PRINTED} paths" if self.count > MAX_PRINTED else "The paths"
        self.dialog.say(f"{which} are on the terminal, as --watch options.")

    def print_result(self) -> None:
        """Print the watched paths if any were picked, or else a search's last few candidates."""
        watch_list, paths = self._session.watch_list, []
        if watch_list.picked:
            paths = watch_list.paths
        elif self._has_narrowed and self.count <= MAX_PRINTED:
            paths = self._paths(0, MAX_PRINTED)
        if paths and watch_options(paths) != self._printed:
            self._print(paths)

    def _print(self, paths: list[str]) -> None:
        """Not as a notice, whose prefix would be in the way of copying the line."""
        self._printed = watch_options(paths)
        with suppress(OSError):  # the terminal may have hung up
            print(escaped(self._printed), file=sys.stderr, flush=True)
