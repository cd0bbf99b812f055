"""Write the sounds of the named games (all of them by default) into their folders."""

import sys
from pathlib import Path

from . import bricks, coins, platformer, scaffold, shooter, snake

ROOT = Path(__file__).resolve().parents[2]
# Each game's folder, and its files by name. `mole` has its notes in its Java source.
SOUNDS = {
    "platformer": (ROOT / "games/platformer", platformer.sounds),
    "snake": (ROOT / "games/snake", snake.sounds),
    "bricks": (ROOT / "games/bricks", bricks.sounds),
    "coins": (ROOT / "games/coins", coins.sounds),
    "shooter": (ROOT / "games/shooter", shooter.sounds),
    "scaffold": (ROOT / "midp/scaffold/sounds", scaffold.sounds),
}

if __name__ == "__main__":
    for game in sys.argv[1:] or SOUNDS:
        folder, sounds = SOUNDS[game]
        for name, data in sounds().items():
            (folder / name).write_bytes(data)
