"""A jar's `setClip` and `drawImage` of one tile from a sheet, beside the first release."""

import io
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import PIL.Image

from tools.bench.runners import require_java
from tools.bench.timing import Row, median_turn, require_equal
from tools.bench.trees import FIRST_RELEASE, OURS, Probe, first_release
from tools.build_jar import compile_java, pack

FRAMES = 25
_PHONE = "speed = 100000\n"  # the most that the first release allows
_MANIFEST = b"MIDlet-1: TileMap, , TileMap\nMIDlet-Name: TileMap\n"


def build_tile_map(folder: Path) -> tuple[Path, Path]:
    """Write the jar, with its sheet of 32 opaque tiles, and a phone for it. Gives their paths."""
    sheet = io.BytesIO()
    pixels = np.random.default_rng(1).integers(0, 256, (64, 128, 3), np.uint8)
    PIL.Image.fromarray(pixels).save(sheet, "PNG")
    source = Path(__file__).with_name("tile_map") / "TileMap.java"
    files = {"META-INF/MANIFEST.MF": _MANIFEST, "sheet.png": sheet.getvalue()}
    jar, phone = folder / "tile_map.jar", folder / "fast.toml"
    jar.write_bytes(pack(files | compile_java([source], folder / "classes")))
    phone.write_text(_PHONE)
    return jar, phone


def _tile_seconds(probe: Probe, jar: Path, phone: Path, screens: list[str]) -> float:
    answer = probe.call("advance", jar=jar, phone=phone, frames=FRAMES, counter="TileMap.drawn")
    screens.append(answer["screen"])
    return float(answer["seconds"] / answer["count"])


def rows(release: Path | None) -> Iterator[Row]:
    require_java()
    our_screens: list[str] = []
    their_screens: list[str] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Probe(first_release(release)) as theirs,
        Probe(OURS) as ours,
    ):
        jar, phone = build_tile_map(Path(folder))
        times = median_turn(
            partial(_tile_seconds, ours, jar, phone, our_screens),
            partial(_tile_seconds, theirs, jar, phone, their_screens),
            rounds=15,
        )
    require_equal(our_screens, their_screens, "the tile map")
    yield Row("`setClip` and `drawImage` of a 16×16 tile, in a jar", FIRST_RELEASE, *times, 4)
