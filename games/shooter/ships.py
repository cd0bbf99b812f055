"""The fighter and what it meets. Each is a Sprite whose reference pixel is its middle."""

from collections.abc import Callable
from math import floor

from midp import Game, Image, NumberSystem, Sprite

from .bullets import DIRECTIONS, Bullets, bearing

ARENA = 240  # the fence is this far from the middle, each way
WAYS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # the 8 headings
QUARTER_TURNS = (Sprite.TRANS_NONE, Sprite.TRANS_ROT90, Sprite.TRANS_ROT180, Sprite.TRANS_ROT270)
PER_HEADING = DIRECTIONS // len(WAYS)
BLUE, PINK, ORANGE = range(3)  # the frames of a bullet


class Ship(Sprite):
    """Its picture has two frames. Frame 0 faces up and frame 1 up and left, if it can turn."""

    def __init__(self, image: Image, x: int, y: int) -> None:
        super().__init__(image, image.getWidth() // 2, image.getHeight())
        self.defineReferencePixel(self.getWidth() // 2, self.getHeight() // 2)
        self.setRefPixelPosition(x, y)
        self.heading = 0

    def face(self, heading: int) -> None:
        """Two frames and four transforms make eight headings."""
        self.heading = heading
        self.setFrame(heading % 2)
        self.setTransform(QUARTER_TURNS[(heading + 1) // 2 % 4])

    def turn_toward(self, heading: int) -> None:
        if heading != self.heading:
            self.face((self.heading + (1 if (heading - self.heading) % 8 <= 4 else -1)) % 8)


class Fighter(Ship):
    def __init__(self, image: Image, num: NumberSystem) -> None:
        super().__init__(image, 0, 0)
        self.defineCollisionRectangle(4, 4, 9, 9)  # the wing tips are forgiven
        self.x = self.y = self.vx = self.vy = num(0)
        self.fence = num(ARENA - 8)
        self.thrusts = num("1.13"), num("0.797")  # along an axis, and along each for a diagonal
        self.drag = num("0.25")
        self.reload = 0

    def fly(self, keys: int, shots: Bullets, sound: Callable[[str], None]) -> None:
        way = (
            bool(keys & Game.RIGHT_PRESSED) - bool(keys & Game.LEFT_PRESSED),
            bool(keys & Game.DOWN_PRESSED) - bool(keys & Game.UP_PRESSED),
        )
        if way in WAYS:
            heading = WAYS.index(way)
            self.turn_toward(heading)
            self.vx += self.thrusts[heading % 2] * way[0]
            self.vy += self.thrusts[heading % 2] * way[1]
        self.vx -= self.vx * self.drag
        self.vy -= self.vy * self.drag
        self.x = max(-self.fence, min(self.x + self.vx, self.fence))
        self.y = max(-self.fence, min(self.y + self.vy, self.fence))
        self.setRefPixelPosition(floor(self.x), floor(self.y))

        self.reload -= 1
        if keys & Game.FIRE_PRESSED and self.reload <= 0:
            self.reload = 3
            ahead = self.heading * PER_HEADING
            shots.fire(self, (ahead - 1, ahead, ahead + 1), BLUE)
            sound("shot")


class Enemy(Ship):
    health, points = 1, 0
    age = 0  # in frames

    def act(self, num: NumberSystem, fighter: Fighter, stings: Bullets) -> None:
        self.age += 1

    def damage(self) -> None:
        self.health -= 1


class Rock(Enemy):
    """Hurts to touch. Two pictures and eight transforms make 16 rocks."""

    health, points = 6, 10

    def __init__(self, image: Image, x: int, y: int, look: int) -> None:
        super().__init__(image, x, y)
        self.setFrame(look // 8)
        self.setTransform(look % 8)


class Drone(Enemy):
    """A moth rams the fighter. A hornet is slower to turn, and stings."""

    points = 50

    def __init__(self, image: Image, hive: Sprite, hornet: bool, heading: int) -> None:
        super().__init__(image, hive.getRefPixelX(), hive.getRefPixelY())
        self.hornet = hornet
        self.face(heading)

    def act(self, num: NumberSystem, fighter: Fighter, stings: Bullets) -> None:
        self.age += 1
        if self.age % (12 if self.hornet else 8) == 0:
            direction = bearing(num, self, fighter)
            self.turn_toward((direction + PER_HEADING // 2) // PER_HEADING % 8)
            if self.hornet and self.age % 36 == 0:
                stings.fire(self, (direction,), ORANGE)
        dx, dy = WAYS[self.heading]
        speed = 2 if self.heading % 2 == 0 or self.age % 2 else 1  # diagonal steps are longer
        self.move(dx * speed, dy * speed)


class Hive(Enemy):
    """Hatches drones and fires rings, once the fighter is near. Frame 1 is its flash."""

    health, points, full_health = 40, 500, 40
    awake = False

    def act(self, num: NumberSystem, fighter: Fighter, stings: Bullets) -> None:
        self.setFrame(0)
        dx, dy = fighter.getX() - self.getX(), fighter.getY() - self.getY()
        self.awake = dx * dx + dy * dy < 170 * 170
        if self.awake:
            self.age += 1
            self.attack(stings)

    def attack(self, stings: Bullets) -> None:
        if self.age % 20 == 0:
            stings.fire(self, range(self.age // 20 % 2 * 2, DIRECTIONS, 4), PINK)

    def damage(self) -> None:
        self.health -= 1
        self.setFrame(1)


class Queen(Hive):
    """Fires a whirl of six arms, then a wave of rings, then draws breath."""

    health, points, full_health = 120, 3000, 120

    def attack(self, stings: Bullets) -> None:
        beat = self.age % 120
        if beat < 60 and beat % 2 == 0:
            stings.fire(self, range(beat // 2, beat // 2 + DIRECTIONS, 8), PINK)
        elif 60 <= beat < 90 and beat % 6 == 0:
            stings.fire(self, range(0, DIRECTIONS, 2), ORANGE)
