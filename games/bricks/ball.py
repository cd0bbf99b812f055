"""A ball that moves further in a frame than a brick is thick, and never passes through one."""

from collections.abc import Callable

from midp import Fixed, NumberSystem, TiledLayer, collision

SIZE = 8
PADDLE_TOP, PADDLE_HEIGHT = 246, 6
BOUNCES = 4  # in one frame, at most
Box = tuple[int, int, int, int]


class Ball:
    """(x, y) is its top left corner; speeds are in units per frame."""

    def __init__(self, num: NumberSystem, x: int, y: int) -> None:
        self.num = num
        self.x, self.y = num(x), num(y)
        self.vx = self.vy = num(0)

    def launch(self, lean: Fixed, speed: Fixed) -> None:
        """Send the ball upward, `lean` radians to the right of straight up."""
        self.vx, self.vy = self.num.sin(lean) * speed, -self.num.cos(lean) * speed

    def fly(
        self,
        bricks: TiledLayer,
        paddle: Box,
        speed: Fixed,
        strike: Callable[[int, int, str], None],
        sound: Callable[[str], None],
    ) -> None:
        """Travel for one frame, calling strike(column, row, side) for each brick on the way."""
        dx, dy = self.vx, self.vy
        left = self.num(1)  # of the frame
        for _ in range(BOUNCES):
            box = self.x, self.y, SIZE, SIZE
            hit = collision.sweep_tiles(box, dx, dy, bricks)
            if dy > 0 and self.y + dy > PADDLE_TOP - SIZE:
                caught = collision.sweep_rects(box, dx, dy, paddle)
                if caught and (hit is None or caught.time <= hit.time):
                    hit = caught
            if hit is None:
                self.x, self.y = self.x + dx, self.y + dy
                return

            self.x, self.y = hit.x, hit.y
            if hit.cell is None:
                # Aim from a whole unit, or each rally would multiply the last one's rounding error.
                self.x = self.num(round(self.x))
                self.launch(self.lean_off(paddle, hit.side), speed)
                sound("paddle")
            else:
                strike(*hit.cell, hit.side)
                if hit.side in ("left", "right"):
                    self.vx = -self.vx
                else:
                    self.vy = -self.vy
            left *= 1 - hit.time
            dx, dy = self.vx * left, self.vy * left

    def lean_off(self, paddle: Box, side: str) -> Fixed:
        """The paddle's top aims by where it is hit. Its ends flick the ball out, low and wide."""
        x, _, width, _ = paddle
        if side == "left":
            return self.num("-1.15")
        if side == "right":
            return self.num("1.15")
        return (2 * (self.x - x) + SIZE - width) / self.num(width + SIZE)
