"""Draw the scenes with midp and with Mesa, and print how they differ. Exits with 1 if too much."""

import argparse
import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import PIL.Image
import PIL.ImageDraw

from tools.mesa import compare, gl
from tools.mesa.scenes import SCENES

_COLUMNS, _CAPTION, _GAP = 3, 14, 8


def contact_sheet(pictures: Mapping[str, PIL.Image.Image]) -> PIL.Image.Image:
    first = next(iter(pictures.values()))
    width, height = first.width + _GAP, first.height + _CAPTION
    sheet = PIL.Image.new("RGB", (_COLUMNS * width, -(-len(pictures) // _COLUMNS) * height), "grey")
    for at, (name, picture) in enumerate(pictures.items()):
        x, y = at % _COLUMNS * width, at // _COLUMNS * height
        PIL.ImageDraw.Draw(sheet).text((x + 2, y + 1), name, "white")
        sheet.paste(picture, (x, y + _CAPTION))
    return sheet


def _options(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.mesa", description=__doc__)
    parser.add_argument("scenes", nargs="*", help="how their names start; by default all")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FOLDER",
        help="write sheet.png here: ours, Mesa's and the difference, for each scene",
    )
    parser.add_argument(
        "--pin",
        action="store_true",
        help="rewrite the pinned digests of our pictures, if all agree with Mesa's. "
        "Changed pixels can desync recordings: see CONTRIBUTING.md",
    )
    options = parser.parse_args(argv)
    for start in options.scenes:
        if not any(name.startswith(start) for name in SCENES):
            parser.error(f"no scene's name starts with {start}")
    if not gl.is_installed():
        parser.error("this needs Mesa's off-screen library: apt-get install libosmesa6")
    return options


def main(argv: Sequence[str] | None = None) -> int:
    options = _options(argv)
    print("| Scene | Mean difference | Levels | Pixels beyond | Allowed | With the feature off |")
    print("|---|--:|--:|--:|--:|--:|")
    pictures, digests, failed = {}, {}, False
    for name, scene in SCENES.items():
        if name.startswith(tuple(options.scenes) or ""):
            ours, theirs = compare.draw_ours(scene), compare.draw_mesas(scene)
            levels, allowed = scene.tolerance
            beyond = f"{compare.share_beyond(ours, theirs, levels):.2%}"
            if not compare.agree(ours, theirs, scene.tolerance):
                beyond, failed = f"**{beyond}, too many**", True
            off = compare.share_beyond(compare.draw_ours(scene, on=False), theirs, levels)
            mean = compare.differences(ours, theirs).mean()
            print(f"| {name} | {mean:.2f} | {levels} | {beyond} | {allowed:.2%} | {off:.2%} |")
            pictures[name], digests[name] = compare.side_by_side(ours, theirs), compare.digest(ours)
    if options.out:
        options.out.mkdir(parents=True, exist_ok=True)
        contact_sheet(pictures).save(options.out / "sheet.png")
    if options.pin and not failed:
        pins = compare.pinned_digests() | digests
        kept = {name: pins[name] for name in sorted(SCENES) if name in pins}
        compare.PINS.write_text(json.dumps(kept, indent=2) + "\n")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
