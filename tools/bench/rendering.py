"""M3G's renderer, beside Mesa's llvmpipe on one thread and beside real time."""

import dataclasses
import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from midp import Emulator, Log
from midp.phone.profile import bundled_phone
from tools.bench.jars import FRAME
from tools.bench.terrain import (
    FILTERS,
    HEIGHT,
    SWAY_FRAMES,
    WIDTH,
    MesaTerrain,
    OurTerrain,
    Terrain,
)
from tools.bench.terrain_file import build_jar
from tools.bench.timing import ROUNDS, Row, Skipped, medians, no_slower, require_equal
from tools.mesa import compare, gl
from tools.mesa.scenes.registry import USUAL

REAL_TIME_FLOOR = 10


def _sway(renderer: OurTerrain | MesaTerrain) -> None:
    for frame in range(SWAY_FRAMES):
        renderer.draw(frame)


def _filter_rows(name: str) -> Iterator[Row]:
    terrain = Terrain(FILTERS[name])
    theirs, ours = MesaTerrain(terrain), OurTerrain(terrain)
    times = medians(partial(_sway, ours), partial(_sway, theirs), rounds=ROUNDS, per=SWAY_FRAMES)
    pictures = compare.picture_of(ours.pixels()), compare.picture_of(theirs.pixels())
    require_equal(compare.agree(*pictures, USUAL), True, f"the terrain, {name}")
    work = f"A 240×320 frame of 2,000 lit, textured triangles, {name}"
    yield no_slower(work, "llvmpipe, one thread", *times)
    yield Row("The same", "real time", times[0], FRAME, REAL_TIME_FLOOR)


def _jar_row() -> Row:
    """The phone is fast enough to draw in every frame, and each frame is hashed as usual."""
    phone = dataclasses.replace(bundled_phone("generic"), speed=100_000)
    terrain = Terrain(FILTERS["bilinear"])
    with (
        tempfile.TemporaryDirectory() as folder,
        Emulator(build_jar(terrain, Path(folder)), phone, input=Log.parse("fps: 25\n")) as emulator,
    ):
        emulator.step(2)
        before = emulator.peek("Terrain.drawn")
        (seconds,) = medians(partial(emulator.step, SWAY_FRAMES), rounds=ROUNDS, per=SWAY_FRAMES)
        drawn = emulator.peek("Terrain.drawn")
        require_equal(drawn - before, (1 + ROUNDS) * SWAY_FRAMES, "the jar's count of pictures")
        (ours := OurTerrain(terrain)).draw(drawn - 1)
        shown = np.dstack([emulator.screen, np.full((HEIGHT, WIDTH), 255, np.uint8)])
    same = compare.agree(shown, compare.picture_of(ours.pixels()), USUAL)
    require_equal(same, True, "the terrain in a jar")
    work = "The bilinear frame, drawn by a jar in an `Emulator`"
    return Row(work, "real time", seconds, FRAME, REAL_TIME_FLOOR)


def rows() -> Iterator[Row]:
    if not gl.is_installed():
        raise Skipped("needs libosmesa6")
    for name in FILTERS:
        yield from _filter_rows(name)
    if not shutil.which("ecj"):
        raise Skipped("the row for a jar needs ecj")
    yield _jar_row()
