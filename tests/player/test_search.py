"""The search and the other panels, driven by pygame's events in a window that is not shown."""

import shlex
from contextlib import ExitStack
from pathlib import Path

import pytest

import midp
from midp.player import panels
from midp.player.keymap import COMMANDS, read_keymap
from midp.player.panel_canvas import shortened
from midp.player.session import Session
from tests.player.test_session import Clock, events, play

pygame = pytest.importorskip("pygame")

from midp.player import layout, window  # noqa: E402


class User:
    """Presses keys and clicks in a Window, which is drawn after each."""

    def __init__(self, game, keys, scale, **options):
        Path("keys.toml").write_text(keys)
        self.session = Session(game, record="run.log", clock=Clock(), **options)
        self.window = window.Window(
            self.session, read_keymap("keys.toml", pygame.key.key_code), scale
        )
        self.sidebar = self.window._sidebar

    @property
    def menu(self):
        return self.sidebar.menu

    def send(self, kind, **details):
        self.window.handle(pygame.event.Event(kind, **details))
        self.window.draw()

    def press(self, *names):
        for name in names:
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                text = name if len(name) == 1 else ""
                self.send(kind, key=pygame.key.key_code(name), scancode=0, unicode=text)

    def enter(self, text):
        self.press(*text, "return")

    def click(self, label):
        """Click a button, or else a candidate."""
        rows = [[button.label for button in row] for row in self.menu.buttons()]
        rows += [[row.name] for row in self.menu.candidates(0, 20)]
        cell = next((y, row.index(label)) for y, row in enumerate(rows) if label in row)
        x, y, _, _ = self.sidebar._cells[cell]
        _, _, zoom, area = self.window._layout()
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.send(kind, button=1, pos=(area.x + (x + 3) * zoom, (y + 3) * zoom))

    def candidates(self):
        return {row.name: row.text for row in self.menu.candidates(0, 50)}


@pytest.fixture
def start(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with ExitStack() as stack:
        stack.enter_context(window.display())
        yield lambda game, keys="", scale=1, **options: User(game, keys, scale, **options)


def with_fields(game, statement):
    game.write_text(game.read_text().replace("image = ", f"{statement}\n        image = "))
    return game


def test_find_watch_and_set_a_value_with_the_keyboard(start, game, capsys):
    user = start(game)
    session = user.session
    play(session, 3)
    user.press("f4")
    assert session.paused and user.menu.count > 2
    user.enter("20")
    user.press("f4")
    assert not session.paused
    play(session, 4, "RIGHT")
    assert user.candidates()["x"] == "24"
    user.press("f4", "return")  # Rose
    assert list(user.candidates()) == ["x", "hero.x"]
    user.press("down", "down", "down", "return", "return")  # x, Watch
    assert session.watch_list.rows()[0][:2] == ("x", "24")
    assert capsys.readouterr().err == "--watch x\n"
    user.press("return")
    user.enter("-7")
    user.press("escape")
    play(session, 2)
    assert events(session) == ["3 press RIGHT", "7 poke x -7", "7 release RIGHT"]
    session.sync()
    assert midp.verify("run.log", game).outcome == {"x": -7}


def test_the_mouse_narrows_while_the_game_runs_and_after_rewinds_and_loads(start, game, capsys):
    with Session(game) as earlier:
        play(earlier, 30, "RIGHT")
        earlier.command("save")
    user = start(game)
    play(user.session, 10, "RIGHT")
    user.press("f4", "f4")
    user.session.rewind(5)
    user.click("Fell")
    assert not user.session.paused and user.candidates()["x"] == "25"
    user.press("f9")
    user.session.update()
    user.click("Changed")
    user.click("Unchanged")
    assert user.candidates()["x"] == "50"
    paths = list(user.candidates())
    user.click("Close")
    assert shlex.split(capsys.readouterr().err)[1::2] == paths


def test_typing_reaches_neither_the_game_nor_the_player(start, game):
    user = start(with_fields(game, "self.speed = -1.5"))
    play(user.session, 3)
    user.press("f4", *"-1.9pnmtfh ", "f9", "tab", *["backspace"] * 8)
    user.enter("5")
    assert user.candidates() == {"speed": "-1.5"}
    user.press("q", "space", "f4")
    play(user.session, 3)
    assert user.session.emulator.frame == 6 and not events(user.session)


def test_no_candidates_then_undo_and_restart(start, game):
    user = start(game)
    user.press("f4")
    everything = user.menu.count
    user.enter("20")
    some = user.menu.count
    user.enter("123456")
    assert user.menu.count == 0 and "Undo" in user.menu.dialog.note
    user.click("Print paths")
    assert user.menu.dialog.is_error
    user.click("Rose")
    user.press("return")  # The cursor has gone to Undo.
    assert 0 < user.menu.count == some < everything
    user.click("Restart")
    for count in (some, everything, everything):
        user.click("Undo")
        assert user.menu.count == count
    assert "no step" in user.menu.dialog.note


def test_a_bad_value_is_explained_and_can_be_corrected(start, game):
    user = start("mole")
    play(user.session, 10)
    play(user.session, 10, "FIRE")
    user.press("f4")
    user.enter("3")
    user.click(next(path for path in user.candidates() if path.endswith("lives")))
    user.enter("99999999999")
    assert user.menu.dialog.is_error and user.menu.dialog.prompt
    user.press(*["backspace"] * 9, "return")
    assert user.session.emulator.peek("game.lives") == 99 and not user.menu.dialog.prompt


def test_setting_is_refused_while_a_log_plays(start, game):
    user = start(game, log=midp.Log.parse("frames: 50"), watch=["x"])
    user.press("f4", "up", "return", "5")
    assert "take over" in user.menu.dialog.note and not user.menu.dialog.prompt
    user.press("t")
    user.enter("5")
    assert events(user.session) == ["0 poke x 5"]


def test_escape_backs_out_one_level_at_a_time(start, game):
    user = start(game)
    user.press("p", "f4", "1", "escape")
    assert user.menu.has_focus and not user.menu.dialog.prompt
    user.press("escape")
    assert user.menu.is_open and not user.menu.has_focus and user.session.paused
    user.press("escape")
    assert not user.menu.is_open and not user.window._closed


def test_many_long_and_odd_paths_on_a_small_screen(start, game, capsys):
    odd = "{'it\\'s $HOME \\x1b\\n中' + 'w' * 500: 77}"
    fields = f"self.odd, self.grid = {odd}, [[0] * 500 for _ in range(300)]"
    user = start(with_fields(game, fields), screen="96x65")
    user.press("f8", "f2", "f4", *["down"] * 3, "right", "right")
    assert user.menu.count > 100_000 and user.menu.row == 3 + 2 * user.menu.page_rows
    _, picture, _, sidebar = user.window._layout()
    bounds = pygame.display.get_surface().get_rect()
    assert bounds.contains(picture) and bounds.contains(sidebar)
    assert not picture.colliderect(sidebar) and sidebar.h >= user.sidebar.least_size()[1]
    user.click("Print paths")
    assert capsys.readouterr().err.count("--watch") == 20
    user.enter("77")
    user.click(*user.candidates())
    user.click("Watch")
    option, path = shlex.split(capsys.readouterr().err)
    assert option == "--watch" and user.session.emulator.peek(path) == 77
    user.press("escape", "escape", "f2", "f8")
    assert pygame.display.get_window_size() == (96, 65)


def test_text_is_cut_to_fit_and_missing_glyphs_are_spelled_out():
    assert shortened("a.\n中", 200) == "a.\\n\\u4e2d"
    cut = shortened("a." * 10_000 + "score", 80, keep_end=True)
    assert cut.startswith("…") and cut.endswith(".score")
    assert midp.Font.getDefaultFont().stringWidth(cut) <= 80


def test_old_key_maps_keep_their_keys_and_the_new_commands_can_be_bound(start, game):
    user = start(game, 'SOFT_RIGHT = "f2"\nUP = "i"\nsearch = "z"\nshow-input = "x"')
    user.press("f2", "i", "f4")
    user.session.advance()
    assert events(user.session) == ["0 press SOFT_RIGHT"] and user.menu is None
    user.press("v", "x", "z")
    assert user.session.watch_list.shown and user.session.shows_input and user.menu.has_focus


@pytest.mark.parametrize("screen", ["96x65", "240x320"])
def test_the_help_has_every_command_and_fits(start, game, screen):
    keys = " ".join(row[0] for row in panels.help_rows({name: [name] for name in COMMANDS}))
    assert set(COMMANDS) <= set(keys.lower().split())
    user = start(game, screen=screen)
    user.press("f1")
    (height, width, _), size = user.window._help.shape, pygame.display.get_window_size()
    assert width <= size[0] and height <= size[1] <= 320


@pytest.mark.parametrize("size", [(100, 100), (300, 320), (700, 640), (920, 640), (3000, 2000)])
def test_the_sidebar_never_covers_the_picture(size):
    _, picture, _, sidebar = layout.arrange((240, 320), (220, 200), size)
    assert picture.clip((0, 0), size).right <= sidebar.left
