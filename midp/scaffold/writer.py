"""Creates a new game's folder: the template, renamed, with its sounds, demo, goldens and test."""

import os
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from midp.emulator import Emulator
from midp.errors import InputError, WriteError
from midp.replay.queries import checked_frames
from midp.testing import check_log
from midp.util.files import writing

_DRAFT_PREFIX = ".midp-new-"
_TEST = '''\
"""After a change that should alter the game, record the demo again and look at the new goldens:

    midp run . --demo --record new.log && mv new.log demo.log
    MIDP_UPDATE_GOLDENS=1 pytest
"""

from pathlib import Path

from midp.testing import check_log

HERE = Path(__file__).parent


def test_the_demo_wins_and_looks_the_same():
    emulator = check_log(HERE, HERE / "demo.log", HERE / "golden")
    assert emulator.watch()["score"] == 10
'''


def new_game(folder: Path) -> list[Path]:
    """Create a game in `folder`, which must be new or empty. Returns the paths written.

    The files are made in a hidden draft folder, and moved into place once all are complete.
    """
    if folder.is_dir() and all(name.startswith(_DRAFT_PREFIX) for name in os.listdir(folder)):
        for abandoned in folder.iterdir():  # left by a `midp new` that was killed
            shutil.rmtree(abandoned, ignore_errors=True)
    if os.path.lexists(folder) and not (folder.is_dir() and not os.listdir(folder)):
        raise InputError(f"{folder} exists already: choose another name")
    title = folder.resolve().name
    words = re.findall(r"[A-Za-z0-9]+", title)
    # The suffix "Game" stops the class's name clashing with a keyword or an imported name.
    class_name = re.sub(r"^\d+", "", "".join(map(str.capitalize, words))).title() or "My"
    source = Path(__file__).with_name("template.py").read_text("utf-8")
    source = source.replace("class Starfall(", f"class {class_name}Game(")
    source = source.replace('TITLE = "Starfall"', f"TITLE = {title!r}")

    folder.mkdir(parents=True, exist_ok=True)
    try:
        with writing(folder), TemporaryDirectory(prefix=_DRAFT_PREFIX, dir=folder) as scratch:
            draft = Path(scratch, title)
            draft.mkdir()
            for sound in Path(__file__).with_name("sounds").iterdir():
                (draft / sound.name).write_bytes(sound.read_bytes())
            (draft / "game.py").write_text(source, "utf-8")
            (draft / f"test_{'_'.join(words).lower() or 'game'}.py").write_text(_TEST, "utf-8")
            log = _play_demo(Emulator(draft)).log
            log.save(draft / "demo.log")
            check_log(draft, log, draft / "golden", [100, checked_frames(log) - 1], update=True)
            return [path.rename(folder / path.name) for path in sorted(draft.iterdir())]
    except WriteError as error:
        error.filename = str(folder)  # and not a file of the draft, which has been removed
        raise


def _play_demo(emulator: Emulator) -> Emulator:
    """Play the template game, keeping the basket under the star until the game is over."""
    game, held = emulator.game, None
    while game.lives and game.score < 10:
        gap = game.x - 11 - game.basket.getX()
        wanted = "RIGHT" if gap > 4 else "LEFT" if gap < -4 else None
        if held and held != wanted:
            emulator.release(held)
        if wanted and held != wanted:
            emulator.press(wanted)
        held = wanted
        emulator.step()
    emulator.step(emulator.fps)
    return emulator
