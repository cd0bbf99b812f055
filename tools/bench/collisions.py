"""collidesWith and pairs, beside pygame-ce."""

import math
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

from midp import Sprite, collision
from tools.bench.scenes import disc, scattered, twins
from tools.bench.timing import ROUNDS, Row, medians, require_equal

import pygame  # isort: skip (after scenes, which keeps it quiet)

CALLS = 20_000


def _one_pair(name: str, size: int, offset: int, pixel_level: bool, target: float) -> Row:
    (a, b), (p, q) = twins(disc(size), [(0, 0), (offset, offset)])
    peer = pygame.sprite.collide_mask if pixel_level else pygame.sprite.collide_rect
    require_equal(a.collidesWith(b, pixel_level), bool(peer(p, q)), name)

    def ours() -> None:
        for _ in range(CALLS):
            a.collidesWith(b, pixel_level)

    def theirs() -> None:
        for _ in range(CALLS):
            peer(p, q)

    ours_time, their_time = medians(ours, theirs, per=CALLS)
    return Row(name, f"pygame-ce `{peer.__name__}`", ours_time, their_time, target)


def _their_pairs(sprites: list[Any]) -> list[tuple[int, int]]:
    """Each rectangle is tested only against the later ones, which halves the work."""
    rects, collide_mask = [sprite.rect for sprite in sprites], pygame.sprite.collide_mask
    found = []
    for i, sprite in enumerate(sprites):
        del rects[0]
        for j in sprite.rect.collidelistall(rects):
            if collide_mask(sprite, sprites[i + 1 + j]):
                found.append((i, i + 1 + j))
    return found


def _their_pairs_twice(sprites: list[Any]) -> list[tuple[int, int]]:
    """Each rectangle against the whole list, as it is more often written."""
    rects, collide_mask = [sprite.rect for sprite in sprites], pygame.sprite.collide_mask
    return [
        (i, j)
        for i, sprite in enumerate(sprites)
        for j in sprite.rect.collidelistall(rects)
        if j > i and collide_mask(sprite, sprites[j])
    ]


def _crowd(count: int) -> tuple[list[Sprite], list[Any], list[tuple[int, int]]]:
    """16x16 sprites, 1,000 to a million pixels, and a step for each."""
    side = math.isqrt(count * 1000)
    steps = [(x - 2, y - 2) for x, y in scattered(count, 5, 5, seed=2)]
    return *twins(disc(16), scattered(count, side, side)), steps


def _pairs() -> Iterator[Row]:
    """Each rival runs a few frames in turn. Everything moves before each, outside the timing."""
    (sprites, peers, steps), (many, _, more_steps) = _crowd(1000), _crowd(10_000)
    others = _crowd(1000)[1]
    rivals: list[tuple[list[Any], list[tuple[int, int]], Callable[[], object]]] = [
        ([it.move for it in sprites], steps, lambda: collision.pairs(sprites, True)),
        ([it.rect.move_ip for it in peers], steps, lambda: _their_pairs(peers)),
        ([it.rect.move_ip for it in others], steps, lambda: _their_pairs_twice(others)),
        ([it.move for it in many], more_steps, lambda: collision.pairs(many, True)),
    ]
    times: list[list[float]] = [[] for _ in rivals]
    for turn in range(ROUNDS):
        answers: list[list[object]] = [[] for _ in rivals]
        sign = -1 if turn % 2 else 1  # out and back, to keep the density
        for (moves, its_steps, search), taken, found in zip(rivals, times, answers, strict=True):
            for _ in range(8):
                for move, (dx, dy) in zip(moves, its_steps, strict=True):
                    move(sign * dx, sign * dy)
                start = time.perf_counter()
                found.append(search())
                taken.append(time.perf_counter() - start)
        require_equal([answers[0]] * 2, answers[1:3], "pairs")
    ours, theirs, twice, large = map(statistics.median, times)
    peer = "pygame-ce `collidelistall` on the later ones, then `collide_mask`"
    yield Row("`pairs`, 1,000 moving sprites, pixel level", peer, ours, theirs, 17)
    yield Row("The same", "`collidelistall` on the whole list", ours, twice, None)
    yield Row("`pairs`, 10,000 at the same density", "1,000", large, ours, 25, at_most=True)


def rows() -> Iterator[Row]:
    for size in (16, 64):
        name = f"`collidesWith`, pixel level, near miss, {size}×{size}"
        yield _one_pair(name, size, size * 3 // 4, True, 1.1)
    yield _one_pair("`collidesWith`, pixel level, far apart", 16, 100, True, 4)
    yield _one_pair("`collidesWith`, rectangle level, hit", 16, 12, False, 1.1)
    yield _one_pair("`collidesWith`, rectangle level, miss", 16, 100, False, 1.2)
    yield from _pairs()
