"""The same pictures and sprites, for midp and for pygame."""

import os
import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

import midp

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
import pygame

Argb = NDArray[np.uint32]

pygame.display.init()
DISPLAY = pygame.display.set_mode((240, 320))


def disc(size: int) -> Argb:
    """A shaded disc on a clear ground."""
    y, x = np.mgrid[:size, :size]
    inside = (2 * x + 1 - size) ** 2 + (2 * y + 1 - size) ** 2 <= size**2
    shade = (x + y) * 4 // size
    return np.where(inside, 0xFFF0_C040 - shade * 0x10_1008, 0).astype(np.uint32)


def image(argb: Argb) -> midp.Image:
    return midp.Image.createRGBImage(argb.ravel().tolist(), argb.shape[1], argb.shape[0], True)


def surface(argb: Argb) -> pygame.Surface:
    return pygame.image.frombytes(argb.tobytes(), argb.shape[::-1], "BGRA").convert_alpha()


def twins(argb: Argb, places: list[tuple[int, int]]) -> tuple[list[midp.Sprite], list[Any]]:
    """A sprite of each library at each place. pygame's have their mask already."""
    ours, theirs = image(argb), surface(argb)
    mask = pygame.mask.from_surface(theirs)
    sprites, peers = [], []
    for place in places:
        sprites.append(midp.Sprite(ours))
        sprites[-1].setPosition(*place)
        peer: Any = pygame.sprite.Sprite()
        peer.image, peer.mask, peer.rect = theirs, mask, theirs.get_rect(topleft=place)
        peers.append(peer)
    return sprites, peers


def scattered(count: int, width: int, height: int, seed: int = 1) -> list[tuple[int, int]]:
    rng = random.Random(seed)
    return [(rng.randrange(width), rng.randrange(height)) for _ in range(count)]
