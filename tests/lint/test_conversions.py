"""Floats that only feed `from_float` or `from_floats` are allowed."""

import pytest


@pytest.mark.parametrize("num", ["self.num", "num", "midp.num", "n"])
def test_floats_inside_a_conversion(check, num):
    reported, bad = check(f"""
        import math, midp, numpy as np
        from midp import num, num as n
        def sqrt(x):
            return 1
        def start(self):
            self.a = {num}.from_float(0.5 * math.pi + 1 / 3)
            self.b = {num}.from_floats(math.sin(i / 10) for i in range(60))
            self.c = {num}.from_floats(table=np.cos(np.linspace(0, np.pi)).astype("f4"))
            self.d = list(map({num}.from_float, [0.1, 0.2]))
            self.e = self.a / 2 + self.b[0] / 2 + {num}(1) / 2 + {num}.sqrt(4) / 2 + {num}.pi / 2
            self.f = {num}.from_float(0.5) * 0.5  # bad
            self.g = {num}(0.5)  # bad
    """)
    assert reported == bad


def test_variables_and_functions_that_only_feed_a_conversion(check):
    game = """
        import math, numpy as np
        from midp import num
        from .tables import DECAY
        STEP = 2 * math.pi / 256
        def wave(i, gain):
            return gain * math.sin(i * STEP)
        SINES = num.from_floats([wave(i, 0.5) for i in range(256)])
        class G:
            DRAG = 0.98
            def start(self):
                angles = np.linspace(0, np.pi, 64)
                heights = np.zeros(len(angles))
                heights[1:] = np.sin(angles[1:])
                heights /= 3.0
                self.count, self.heights = len(angles), self.num.from_floats(heights)
                rows = []
                for t in (0.25, 0.75):
                    rows.append(t * DECAY * self.DRAG)
                rows = self.num.from_floats(rows)
                self.rows = rows
    """
    assert check(game, tables="DECAY = 0.9")[0] == []


def test_floats_that_also_go_elsewhere(check):
    game = """
        import math, random  # bad
        from fractions import Fraction
        from midp import num
        from .tables import GAIN as G
        SPEED = 1.5  # bad
        def wave(i):
            return math.sin(i)  # bad
        class Leak:
            def keep(self, x):
                self.kept = x
                return 1
            def tick(self):
                self.a = num.from_float(SPEED) + num.from_float(wave(1))
                self.move(int(SPEED * 2), int(wave(2)), G)
                limit = 0.5  # bad
                if self.a > limit:
                    self.a = num.from_float(limit)
                self.idle = 0.5  # bad
                self.decay = self.decay * 0.5  # bad
                count = self.keep(0.5)  # bad
                self.b = num.from_float(count)
                self.c = Fraction.from_float(0.5)  # bad
                self.d = num.from_float(random.random())  # bad
                early = 0.5  # bad
                self.move(early)
                early = num.from_float(early)
                maybe = 0.5  # bad
                if self.a:
                    maybe = num.from_float(maybe)
                self.move(maybe)
    """
    tables = "import midp\nGAIN = 0.5  # bad\nFIXED_GAIN = midp.num.from_float(GAIN)"
    reported, bad = check(game, tables=tables)
    assert reported == bad
