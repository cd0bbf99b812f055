"""Write the demo log of Gull, the 3D MIDlet of the tests: steer for each ring in turn.

    python -m tools.demos.gull

The log has only keys, and no check lines, so it outlives a change to the renderer.
"""

import math

from midp import Emulator
from tools.art.gull import FOLDER

from .search import Keys, hold

RINGS = 8
LOADING_FRAMES, MOST_FRAMES, CURTAIN_FRAMES = 10, 1000, 10


def steer(emulator: Emulator) -> Keys:
    x, y, z, heading, bank, effort = (
        emulator.peek(f"game.{name}") for name in ("x", "y", "z", "heading", "bank", "effort")
    )
    to_x, to_y, to_z = emulator.peek(f"game.rings.places[{emulator.peek('game.rings.taken')}]")
    # Aim from where the present bank and climb will leave the bird.
    off = (math.degrees(math.atan2(x - to_x, z - to_z)) - heading - bank / 3 + 180) % 360 - 180
    turn = ("LEFT",) if off > 6 else ("RIGHT",) if off < -6 else ()
    return (*turn, "UP") if to_y - y > (-0.5 if effort > 0.5 else 1) else turn


def script() -> str:
    emulator = Emulator(FOLDER / "gull.jar")
    emulator.step(LOADING_FRAMES)
    held: Keys = ()
    while emulator.peek("game.rings.taken") < RINGS:
        if emulator.frame > MOST_FRAMES:
            raise RuntimeError("the bot missed a ring")
        held = hold(emulator, steer(emulator), held)
    hold(emulator, (), held)
    events = [line for line in str(emulator.log).splitlines() if line[:1].isdecimal()]
    return "\n".join([f"frames: {emulator.frame + CURTAIN_FRAMES}", "", *events, ""])


if __name__ == "__main__":
    (FOLDER / "demo.log").write_text(script())
