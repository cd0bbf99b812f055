"""Bullets by the hundred: kept in a pool, and moved by whole steps worked out once."""

from collections.abc import Iterable
from math import floor

from midp import Image, NumberSystem, Sprite

DIRECTIONS = 48  # clockwise from up
PHASES = 4
Steps = tuple[tuple[int, int], ...]


def steps(num: NumberSystem, direction: int, speed: str) -> Steps:
    """Four whole-pixel moves that, repeated, follow a direction to a quarter of a pixel."""
    angle = num.pi * 2 * direction / num(DIRECTIONS)
    reach = num(speed) * PHASES
    dx, dy = round(num.sin(angle) * reach), round(-num.cos(angle) * reach)
    return tuple(((dx + phase) // PHASES, (dy + phase) // PHASES) for phase in (0, 2, 1, 3))


def bearing(num: NumberSystem, source: Sprite, target: Sprite) -> int:
    """The nearest of the 48 directions from one sprite to another."""
    dx = target.getRefPixelX() - source.getRefPixelX()
    dy = target.getRefPixelY() - source.getRefPixelY()
    turn = num.atan2(num(dx), num(-dy)) * DIRECTIONS / (num.pi * 2)
    return floor(turn + num("0.5")) % DIRECTIONS


class Bullet(Sprite):
    __slots__ = ("expiry", "steps", "x", "y")

    def aim(self, x: int, y: int, steps: Steps, expiry: int) -> None:
        self.x, self.y, self.steps, self.expiry = x, y, steps, expiry
        self.setPosition(x, y)
        self.setVisible(True)


class Bullets:
    """One side's bullets."""

    def __init__(self, num: NumberSystem, speed: str, life: int) -> None:
        self.image = Image.createImage("/bullets.png")
        self.courses = [steps(num, direction, speed) for direction in range(DIRECTIONS)]
        self.life, self.clock = life, 0  # in frames
        self.flying: list[Bullet] = []  # oldest first
        self.spare: list[Bullet] = []

    def fire(self, source: Sprite, directions: Iterable[int], colour: int) -> None:
        x, y = source.getRefPixelX() - 2, source.getRefPixelY() - 2
        for direction in directions:
            bullet = self.spare.pop() if self.spare else Bullet(self.image, 5, 5)
            bullet.setFrame(colour)
            bullet.aim(x, y, self.courses[direction % DIRECTIONS], self.clock + self.life)
            self.flying.append(bullet)

    def advance(self) -> None:
        self.clock += 1
        flying, phase = self.flying, self.clock % PHASES
        while flying and flying[0].expiry <= self.clock:
            self.spare.append(flying.pop(0))
        for bullet in flying:
            dx, dy = bullet.steps[phase]
            bullet.x = x = bullet.x + dx
            bullet.y = y = bullet.y + dy
            bullet.setPosition(x, y)

    def spend(self, bullet: Sprite) -> None:
        """Take a bullet that has hit something out of the air."""
        assert isinstance(bullet, Bullet)
        bullet.setVisible(False)
        self.flying.remove(bullet)
        self.spare.append(bullet)

    def clear(self) -> None:
        self.spare += self.flying
        self.flying = []
