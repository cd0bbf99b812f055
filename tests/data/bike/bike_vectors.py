from dataclasses import dataclass

from midp import Fixed, num


@dataclass(frozen=True)
class Vec:
    x: Fixed = num(0)  # noqa: RUF009
    y: Fixed = num(0)  # noqa: RUF009

    def __add__(self, o):
        return Vec(self.x + o.x, self.y + o.y)

    def __sub__(self, o):
        return Vec(self.x - o.x, self.y - o.y)

    def __mul__(self, k):
        return Vec(self.x * k, self.y * k)

    def dot(self, o):
        return self.x * o.x + self.y * o.y

    def length(self):
        return num.hypot(self.x, self.y)
