"""collidesWith and pairs, beside pygame-ce."""

import math
from collections.abc import Iterator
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


def _crowd(count: int) -> tuple[list[Sprite], list[Any], list[tuple[int, int]]]:
    """16x16 sprites, 1,000 to a million pixels, and a step for each."""
    side = math.isqrt(count * 1000)
    steps = [(x - 2, y - 2) for x, y in scattered(count, 5, 5, seed=2)]
    return *twins(disc(16), scattered(count, side, side)), steps


def _pairs() -> Iterator[Row]:
    (sprites, peers, steps), (many, _, more_steps) = _crowd(1000), _crowd(10_000)
    times = []
    for _ in range(ROUNDS):  # everything moves between rounds, outside the timing
        for sprite, step in zip(sprites + many, steps + more_steps, strict=True):
            sprite.move(*step)
        for peer, step in zip(peers, steps, strict=True):
            peer.rect.move_ip(step)
        require_equal(collision.pairs(sprites, True), _their_pairs(peers), "pairs")
        works = (
            lambda: collision.pairs(many, True),
            lambda: _their_pairs(peers),
            lambda: collision.pairs(sprites, True),
        )
        times.append(medians(*works, rounds=1))
    large, theirs, ours = (sorted(column)[ROUNDS // 2] for column in zip(*times, strict=True))
    peer = "pygame-ce `collidelistall`, `collide_mask`"
    yield Row("`pairs`, 1,000 moving sprites, pixel level", peer, ours, theirs, 40)
    yield Row("`pairs`, 10,000 at the same density", "1,000", large, ours, 15, at_most=True)


def rows() -> Iterator[Row]:
    for size in (16, 64):
        name = f"`collidesWith`, pixel level, near miss, {size}×{size}"
        yield _one_pair(name, size, size * 3 // 4, True, 1.5)
    yield _one_pair("`collidesWith`, pixel level, far apart", 16, 100, True, 4)
    yield _one_pair("`collidesWith`, rectangle level, hit", 16, 12, False, 1.2)
    yield _one_pair("`collidesWith`, rectangle level, miss", 16, 100, False, 1.2)
    yield from _pairs()
