"""M3G's renderer, beside Mesa's llvmpipe on one thread and beside real time."""

from collections.abc import Iterator
from functools import partial

from tools.bench.jars import FRAME
from tools.bench.terrain import FILTERS, SWAY_FRAMES, MesaTerrain, OurTerrain, Terrain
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


def rows() -> Iterator[Row]:
    if not gl.is_installed():
        raise Skipped("needs libosmesa6")
    for name in FILTERS:
        yield from _filter_rows(name)
