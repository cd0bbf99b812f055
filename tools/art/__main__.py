"""Write the art of the named games (all of them by default) into their folders."""

import sys
from pathlib import Path

from PIL import Image

from . import bricks, coins, mole, platformer, shooter, snake

GAMES = Path(__file__).resolve().parents[2] / "games"
PAINTERS = {
    "platformer": platformer.pictures,
    "snake": snake.pictures,
    "bricks": bricks.pictures,
    "coins": coins.pictures,
    "shooter": shooter.pictures,
    "mole": mole.pictures,
}

if __name__ == "__main__":
    for game in sys.argv[1:] or PAINTERS:
        for name, picture in PAINTERS[game]().items():
            Image.fromarray(picture).save(GAMES / game / f"{name}.png", optimize=True)
