"""The fox and its enemies. Each is a Sprite whose reference pixel is under its feet."""

from collections.abc import Callable
from math import floor

from midp import Game, Image, NumberSystem, Sprite, collision

from .level import PLANK, TILE, Level

HALF_WIDTH, HEIGHT = 5, 13  # of the box that the fox bumps into things with
STANDING, RUNNING, RISING, FALLING = 0, 2, 6, 7  # the first frame of each pose
GRACE = 3  # frames by which a jump may be early, or late after running off a ledge


class Fox(Sprite):
    """Distances are in pixels and times in frames."""

    def __init__(self, num: NumberSystem) -> None:
        super().__init__(Image.createImage("/fox.png"), 22, 18)
        self.defineReferencePixel(12, 17)
        self.defineCollisionRectangle(12 - HALF_WIDTH, 17 - HEIGHT, 2 * HALF_WIDTH, HEIGHT)
        self.num = num
        self.push, self.top_speed, self.grip = num("0.7"), num("3.4"), num("0.6")
        self.gravity, self.top_fall = num("0.85"), num(9)
        self.jump_speed, self.hop_speed = num("-10.3"), num("-3.5")
        self.place(0, 0)

    def place(self, x: int, y: int) -> None:
        self.x, self.y = self.num(x), self.num(y)
        self.vx = self.vy = self.num(0)
        self.airborne = self.jump_held = 0  # for how many frames
        self.jumping = False
        self.setRefPixelPosition(x, y)

    def bounce(self, speed: int) -> None:
        self.vy, self.airborne, self.jumping = self.num(-speed), GRACE, False

    def steer(self, keys: int, sound: Callable[[str], None]) -> None:
        if keys & Game.RIGHT_PRESSED:
            self.vx = min(self.vx + self.push, self.top_speed)
            self.setTransform(Sprite.TRANS_NONE)
        elif keys & Game.LEFT_PRESSED:
            self.vx = max(self.vx - self.push, -self.top_speed)
            self.setTransform(Sprite.TRANS_MIRROR)
        else:
            self.vx = self.vx * self.grip if abs(self.vx) > self.grip else self.num(0)

        self.jump_held = self.jump_held + 1 if keys & (Game.FIRE_PRESSED | Game.UP_PRESSED) else 0
        if 0 < self.jump_held <= GRACE and self.airborne < GRACE:
            self.vy, self.airborne, self.jumping = self.jump_speed, GRACE, True
            sound("jump")
        elif self.jumping and not self.jump_held:  # let go early for a low jump
            self.vy = max(self.vy, self.hop_speed)
        self.vy = min(self.vy + self.gravity, self.top_fall)

    def travel(self, level: Level) -> None:
        """Move, sliding along whatever is in the way. Planks only hold from above."""
        box = self.x - HALF_WIDTH, self.y - HEIGHT, 2 * HALF_WIDTH, HEIGHT
        slide = collision.move_and_slide(box, self.vx, self.vy, level.ground, one_way=(PLANK,))
        self.x, self.y = slide.x + HALF_WIDTH, slide.y + HEIGHT
        if not HALF_WIDTH <= self.x <= level.width - HALF_WIDTH:  # off an end of the map
            self.x = self.num(HALF_WIDTH if self.vx < 0 else level.width - HALF_WIDTH)
        if slide.wall:
            self.vx = self.num(0)
        if slide.ground or slide.ceiling:
            self.vy = self.num(0)
        self.airborne = 0 if slide.ground else self.airborne + 1
        self.setRefPixelPosition(floor(self.x), floor(self.y))

    def animate(self, frame: int) -> None:
        if self.airborne:
            self.setFrame(RISING if self.vy < 0 else FALLING)
        else:
            self.setFrame(RUNNING + frame // 2 % 4 if self.vx else STANDING + frame // 8 % 2)


class Enemy(Sprite):
    """Two frames of moving, then one of being squashed."""

    def __init__(self, picture: str, x: int, y: int) -> None:
        super().__init__(Image.createImage(picture), 16, 12)
        self.defineReferencePixel(8, 11)
        self.setRefPixelPosition(x, y)
        self.home_x, self.home_y = x, y
        self.age = self.squashed = 0  # in frames

    def face(self, direction: int) -> None:
        self.setTransform(Sprite.TRANS_MIRROR if direction < 0 else Sprite.TRANS_NONE)

    def act(self, level: Level) -> None:
        self.age += 1
        self.setFrame(self.age // 2 % 2)


class Beetle(Enemy):
    """Plods to and fro, turning at ledges, walls, spikes, mushrooms and flags."""

    def __init__(self, x: int, y: int) -> None:
        super().__init__("/beetle.png", x, y)
        self.direction = -1
        self.face(self.direction)

    def act(self, level: Level) -> None:
        super().act(level)
        self.move(self.direction, 0)
        column, row = (self.getRefPixelX() + 8 * self.direction) // TILE, self.home_y // TILE
        if level.at(column, row) != "#" or level.at(column, row - 1) in "#^mF":
            self.direction = -self.direction
            self.face(self.direction)


class Wasp(Enemy):
    """Flies a figure of eight."""

    def __init__(self, x: int, y: int, num: NumberSystem) -> None:
        super().__init__("/wasp.png", x, y)
        self.num, self.turn = num, num.pi / 36

    def act(self, level: Level) -> None:
        super().act(level)
        step = self.age % 72
        angle, sin = self.turn * step, self.num.sin
        x, y = round(sin(angle) * 24), round(sin(angle * 2) * 9)
        self.setRefPixelPosition(self.home_x + x, self.home_y + y)
        if step in (18, 54):
            self.face(step - 36)
