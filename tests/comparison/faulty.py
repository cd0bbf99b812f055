"""Small games with one fault each. A comment names each line that a report should name."""

from fractions import Fraction
from math import floor
from pathlib import Path

from midp import Game, collision, physics


def at(mark, file=__file__):
    """The `where` of the line whose comment is `mark`."""
    lines = Path(file).read_text("utf-8").splitlines()
    [number] = [n for n, line in enumerate(lines, 1) if line.endswith(f"# {mark}")]
    return f"{Path(file).name}:{number}"


class Dot(Game):
    default_phone = "nokia-6600"
    outcome = ("result",)
    result = None

    def paint(self, g):
        g.setColor(0xFFFFFF)
        g.fillRect(0, 0, self.getWidth(), self.getHeight())
        g.setColor(0)
        g.fillRect(floor(self.x), floor(self.y), 4, 4)

    def watch(self):
        return {"x": self.x, "y": self.y, "result": self.result}


class Far(Dot):
    """182 squared is too much for Q16.16, and wraps to something small."""

    def start(self):
        self.x, self.y = self.num(170), self.num(0)

    def tick(self):
        self.x += 1
        square = self.x * self.x + self.y * self.y  # square
        if square < 100:  # near
            self.result = "caught"


class Root(Far):
    def tick(self):
        self.x += 1
        self.result = floor(self.num.sqrt(self.x * self.x))  # root


class Feather(Dot):
    def start(self):
        self.x = self.y = self.vy = self.num(0)
        self.gravity, self.dt = self.num("0.0625"), self.num("0.03125")

    def tick(self):
        self.vy += self.gravity * self.dt  # gravity
        self.y += self.vy
        self.result = self.y > 50


class Mote(Feather):
    def start(self):
        super().start()
        self.gravity, self.dt = self.num("0.0019"), 1  # tiny


class Puck(Dot):
    def start(self):
        self.x, self.y, self.vx = self.num(100), self.num(9), self.num(-3)
        self.grip = self.num("0.9")

    def tick(self):
        self.vx = self.vx * self.grip  # friction
        self.x += self.vx
        self.result = "fell" if self.x < 68 else "safe"


class Timer(Dot):
    """Ten tenths are just over 1 in Q16.16, and just under in float."""

    def start(self):
        self.x = self.y = self.num(0)
        self.tenth = self.num("0.1")  # tenth

    def tick(self):
        self.x += self.tenth
        if self.result is None and self.x >= 1:  # threshold
            self.result = self.frame


class Exact(Dot):
    def start(self):
        self.x, self.y = self.num(0), self.num("0.5")

    def tick(self):
        num = self.num
        self.x = (self.x + num("0.25") * 3) % 64  # exact
        self.y = abs(-self.x) / 2 + num.hypot(3, 4) - num.sin(0) + num(6) * Fraction(1, 3)
        self.result = collision.circles(self.x, self.y, 4, 20, 20, 4) or self.x == 3


class Billiards(Dot):
    def start(self):
        self.table = physics.Table(self.num, 100, 80)
        for i in range(8):
            ball = self.table.add(15 + i % 4 * 22, 20 + i // 4 * 30 + i, 7)
            ball.vx, ball.vy = self.num(i * 7 % 5 - 2) * 3 / 4, self.num(i * 3 % 7 - 3) / 2
        self.result = 0

    def tick(self):
        self.table.step()  # step
        self.x, self.y = self.table.balls[0].x, self.table.balls[0].y
        self.result += len(self.table.contacts)


class Break(Billiards):
    """A heavy ball sends a light one off at nearly twice its own speed, which Q8.8 cannot hold."""

    def start(self):
        self.table, self.result = physics.Table(self.num, 120, 40), 0
        self.table.add(10, 20, 4, mass=100).vx = self.num(100)
        self.table.add(100, 20, 4)


class Logistic(Dot):
    def start(self):
        self.state, self.y, self.result = (self.num("0.3"),), self.num(0), 0

    def tick(self):
        self.state = (self.state[0] * (1 - self.state[0]) * self.num("3.9"),)
        self.x = self.state[0] * 100
        self.result += self.x > 50


class Orbit(Dot):
    """Errors drift here, and a long arm magnifies them, but they do not grow exponentially."""

    def start(self):
        self.angle = self.spin = self.num(0)

    def tick(self):
        self.spin = self.num("0.013") if self.frame == 40 else self.spin
        self.angle += self.spin
        self.x, self.y = 90 * self.num.cos(self.angle), 90 * self.num.sin(self.angle)
        self.result = floor(self.x)


class Rack(Billiards):
    """A break into a triangle, with friction."""

    aim = "0.05"

    def start(self):
        self.table, self.result = physics.Table(self.num, 176, 100, friction="0.01"), 0
        self.table.add(30, 50, 5).vx = self.num(9)
        self.table.balls[0].vy = self.num(self.aim)
        for row in range(4):
            for seat in range(row + 1):
                self.table.add(110 + 9 * row, 50 + self.num("10.2") * (2 * seat - row) / 2, 5)


class Sinker(Billiards):
    """Gravity is flushed to zero and then enters a table, where shadows cannot follow its error."""

    def start(self):
        self.table, self.result = physics.Table(self.num, 100, 80), 0
        self.ball = self.table.add(50, 60, 4)

    def tick(self):
        self.ball.vy += self.num("0.0625") / 32  # sink
        super().tick()
