"""Write the demo logs of the named games (all of them by default)."""

from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

from midp import Emulator, Log

from .search import Keys, hold

GAMES = Path(__file__).resolve().parents[2] / "games"
BOTS = ("platformer", "snake", "bricks", "coins", "shooter", "mole")
TITLE: list[Keys] = [*[()] * 24, ("FIRE",), ()]
CURTAIN: list[Keys] = [()] * 40


def perform(game: str, script: list[Keys]) -> Emulator:
    emulator = Emulator(game)
    held: Keys = ()
    for keys in script:
        held = hold(emulator, keys, held)
    return emulator


def scripted(game: str) -> Emulator:
    """A run of what the game's bot finds to do, from the title to a win."""
    script = import_module(f"{__package__}.{game}").play(perform(game, TITLE))
    return perform(game, TITLE + script + CURTAIN)


def repeated(game: str) -> Emulator:
    """A run of the keys in the present log."""
    log = Log.load(GAMES / game / "demo.log")
    emulator = Emulator(game, input=log)
    emulator.step(log.header.frames or 0)
    return emulator


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tools.demos", description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=BOTS)
    parser.add_argument("--same-keys", action="store_true", help="record the old input again")
    arguments = parser.parse_args()
    for name in arguments.games:
        run = repeated(name) if arguments.same_keys else scripted(name)
        run.log.save(GAMES / name / "demo.log")
        print(f"{name}: {run.frame} frames,", run.watch())
