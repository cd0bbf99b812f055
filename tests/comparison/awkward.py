"""Small games whose text, values or history are hard to report."""

import re

from tests.comparison import faulty

CONTROLS = "\x00\x07\t\r\n\x1b[31m\x7f\x9b\u202e\u2066\udc80"
ESCAPED = r"\x00\x07\t\r\n\x1b[31m\x7f\x9b\u202e\u2066\udc80"
ANY_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
MARKUP = "</script><img src=x onerror=\"document.title='run'\">$data &amp;"


class Texts(faulty.Puck):
    def tick(self):
        super().tick()
        self.x += self.num("0.001") * len("</code><b id='run'>")

    def watch(self):
        late = {"=late": "@SUM(A1)\n,\udc80"} if self.frame >= 5 else {}
        return super().watch() | {MARKUP: self.x, "text": MARKUP + str(self.x)} | late


class Controls(faulty.Puck):
    outcome = (CONTROLS,)

    def tick(self):
        super().tick()
        if self.frame == 20 and hasattr(self.x, "raw"):
            raise ValueError(CONTROLS)

    def watch(self):
        return {CONTROLS: self.x, "text": CONTROLS + str(self.x), "name": "ねこ\u3000é"}


class Blips(faulty.Dot):
    """The outcomes differ now and then, and for good from frame 1234. `y` peaks at frame 777."""

    def start(self):
        self.x = self.y = self.num(0)

    def tick(self):
        is_fixed = hasattr(self.x, "raw")
        self.x = self.num(self.frame % 170)
        self.y = self.num(is_fixed * (1000 - abs(self.frame - 777))) / 8
        self.result = is_fixed and (self.frame % 50 == 7 or self.frame >= 1234)


class Crowd(faulty.Puck):
    """More values than can be plotted, each with its own peak, and the outcome after them."""

    outcome = ("score",)

    def watch(self):
        off = hasattr(self.x, "raw") / 2
        rocks = [{"distance": off * n * (self.frame == n * 7 % 293)} for n in range(60)]
        return {"asteroids": rocks, "score": int(off * 2 * (self.frame == 151))}


class Creep(faulty.Dot):
    def start(self):
        self.x, self.y = self.num("1000.001"), self.num("1000.001")

    def tick(self):
        self.x += self.num("0.00002")
        self.y += self.num("0.00002")


class Leaky(faulty.Puck):
    def tick(self):
        super().tick()
        self.y = self.frame * 0.25


class Doomed(faulty.Timer):
    """Runs off the end of a list in every number system, but not in the same frame."""

    def tick(self):
        super().tick()
        self.result = ([0] * 30)[int(self.x)]
