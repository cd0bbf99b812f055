"""Drawing a frame and saving it, beside pygame-ce."""

import functools
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import PIL.Image

import midp
from tools.bench.scenes import DISPLAY, disc, image, scattered, surface
from tools.bench.timing import Row, medians, require_equal

import pygame  # isort: skip (after scenes, which keeps it quiet)

FRAMES, TILE, KINDS = 100, 16, 8
_RANDOM = np.random.default_rng(1)
TILES = (_RANDOM.integers(0, 3, (TILE, TILE * KINDS)) * 0x10_1810 + 0xFF20_4020).astype(np.uint32)
TILES += np.repeat(np.arange(KINDS, dtype=np.uint32) * 0x12_0410, TILE)
CELLS = _RANDOM.integers(1, KINDS + 1, (40, 40)).tolist()
PLACES = scattered(100, 224, 304)
STEPS = [(x - 1, y - 1) for x, y in scattered(100, 3, 3, seed=2)]


def _scroll(frame: int) -> tuple[int, int]:
    return frame % FRAMES * 3, frame % FRAMES * 2


def _sign(frame: int) -> int:
    """The sprites go out and come back, so that they stay on the screen."""
    return 1 if frame % 40 < 20 else -1


class Scene(midp.Game):
    """Scrolling tiles under 100 moving sprites."""

    repeats = 1

    def start(self) -> None:
        size = len(CELLS) * self.repeats
        self.tiles = midp.TiledLayer(size, size, image(TILES), TILE, TILE)
        for y in range(size):
            for x in range(size):
                self.tiles.setCell(x, y, CELLS[y % len(CELLS)][x % len(CELLS)])
        picture = image(disc(16))
        self.sprites = [midp.Sprite(picture) for _ in PLACES]
        for sprite, place in zip(self.sprites, PLACES, strict=True):
            sprite.setPosition(*place)
        self.moves = {
            sign: [(it, sign * x, sign * y) for it, (x, y) in zip(self.sprites, STEPS, strict=True)]
            for sign in (1, -1)
        }

    def tick(self) -> None:
        x, y = _scroll(self.frame)
        self.tiles.setPosition(-x, -y)
        for sprite, dx, dy in self.moves[_sign(self.frame)]:
            sprite.move(dx, dy)

    def paint(self, g: midp.Graphics) -> None:
        self.tiles.paint(g)
        for sprite in self.sprites:
            sprite.paint(g)


class LargeScene(Scene):
    repeats = 10


class PeerScene:
    """The same in pygame, with converted surfaces and one `fblits` for each kind."""

    def __init__(self) -> None:
        tiles = [surface(part.copy()).convert() for part in np.hsplit(TILES, KINDS)]
        self.grid = [[tiles[cell - 1] for cell in row] for row in CELLS]
        picture = surface(disc(16))
        self.sprites = [(picture, picture.get_rect(topleft=place)) for place in PLACES]
        self.moves = {
            sign: [
                (it[1], sign * x, sign * y) for it, (x, y) in zip(self.sprites, STEPS, strict=True)
            ]
            for sign in (1, -1)
        }
        self.frame = 0

    def step(self) -> None:
        x, y = _scroll(self.frame)
        for rect, dx, dy in self.moves[_sign(self.frame)]:
            rect.move_ip(dx, dy)
        DISPLAY.fblits(
            [
                (tile, (left, top))
                for row, top in zip(
                    self.grid[y // TILE :], range(-(y % TILE), 320, TILE), strict=False
                )
                for tile, left in zip(row[x // TILE :], range(-(x % TILE), 240, TILE), strict=False)
            ]
        )
        DISPLAY.fblits(self.sprites)
        self.frame += 1


def _play(emulator: midp.Emulator) -> None:
    for _ in range(FRAMES):
        emulator.step()
        emulator.screen  # noqa: B018


def _drawing() -> Iterator[Row]:
    emulator, large, peer = midp.Emulator(Scene), midp.Emulator(LargeScene), PeerScene()
    for _ in range(FRAMES):
        emulator.step()
        peer.step()
        require_equal(emulator.screen.tobytes(), pygame.image.tobytes(DISPLAY, "RGB"), "a frame")
    pixels, spare = np.ones((2, 320, 240), np.uint32)

    def theirs() -> None:
        for _ in range(FRAMES):
            peer.step()
            pygame.image.tobytes(DISPLAY, "RGB")

    def copies() -> None:
        for _ in range(FRAMES):
            spare[:] = pixels

    works = functools.partial(_play, emulator), theirs, functools.partial(_play, large), copies
    ours, their_time, on_large, copy = medians(*works, per=FRAMES)
    name = "A 240×320 frame: scrolling tiles, 100 moving sprites, hashed, read back as RGB"
    yield Row(name, "pygame-ce `fblits`, `tobytes`", ours, their_time, 2.1)
    yield Row("The same frame", "a plain copy of its pixels", ours, copy, None, at_most=True)
    yield Row("The same on a map 100 times larger", "the small map", on_large, ours, 1.3, True)


def _saving(folder: Path) -> Iterator[Row]:
    """Ours is the whole of `midp.run`, drawing included; pygame is given the finished frames."""
    count = 60
    emulator, surfaces = midp.Emulator(Scene), []
    for _ in range(count):
        emulator.step()
        surfaces.append(pygame.image.frombytes(emulator.screen.tobytes(), (240, 320), "RGB"))

    def theirs() -> None:
        for frame, picture in enumerate(surfaces):
            pygame.image.save(picture, folder / f"{frame:07}.png")

    ours, their_time = medians(
        lambda: midp.run(Scene, frames=count, out=folder / "ours"), theirs, rounds=7, per=count
    )
    sizes = []
    files = [sorted(path.glob("*.png")) for path in (folder / "ours", folder)]
    for pair in zip(*files, strict=True):
        first, second = (PIL.Image.open(path).convert("RGB").tobytes() for path in pair)
        require_equal(first, second, "a PNG")
        sizes.append([path.stat().st_size for path in pair])
    our_size, their_size = np.mean(sizes, axis=0)
    yield Row("Those frames to PNG", "`pygame.image.save`", ours, their_time, 8)
    yield Row("The size of those files", "pygame's", our_size, their_size, 2, True, "B")


def rows() -> Iterator[Row]:
    yield from _drawing()
    with tempfile.TemporaryDirectory() as folder:
        yield from _saving(Path(folder))
