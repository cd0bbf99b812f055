"""`midp compare`."""

from typing import Annotated

from typer import Option

import midp
from midp.cli import common
from midp.cli.common import print_json, say, working

Against = Annotated[str, Option(metavar="SYSTEM", help="The system to compare with.")]
Tolerance = Annotated[float, Option(metavar="X", help="How far a watched value may be off.")]


def compare(
    game: common.Game,
    input: common.Input = None,
    demo: common.Demo = False,
    frames: common.Frames = None,
    numbers: common.Numbers = None,
    against: Against = "float",
    tolerance: Tolerance = 0,
    phone: common.Phone = None,
    screen: common.Screen = None,
    seed: common.Seed = None,
    font: common.Font = None,
    watch: common.Watch = None,
    as_json: common.Json = False,
) -> None:
    """Play one log under two number systems, and say where they part.

    Example: midp compare platformer --demo --numbers q24.8
    """
    with working(as_json) as progress:
        result = midp.compare(
            game,
            input=input,
            demo=demo,
            frames=frames,
            numbers=numbers,
            against=against,
            tolerance=tolerance,
            progress=progress,
            phone=phone,
            screen=screen,
            seed=seed,
            font=font,
            watch=watch or (),
        )
    if as_json:
        print_json(result.as_json())
        return
    ending = {True: "the same outcome", False: "different outcomes", None: "no outcome declared"}
    pair = f"{result.numbers} against {result.against}"
    say(f"{pair}, {result.frames} frames: {ending[result.same_outcome]}")
    for kind in ("value", "pixel", "collision", "outcome"):
        seen = "frame {frame}: {name} is {numbers} against {against}"
        first = result.firsts.get(kind)
        say(f"first differing {kind}: {seen.format(**first) if first else 'none'}")
    for name, errors in result.values.items():
        say(f"largest error in {name}: {errors['largest']:.6g}")
