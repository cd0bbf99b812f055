from math import floor

from midp import Game


class Drop(Game):
    outcome = ("flaps",)

    def start(self):
        self.y = self.vy = self.num(0)
        self.gravity, self.flaps = self.num("0.1"), 0
        self.x = self.random.nextInt(50)

    def tick(self):
        if self.getKeyStates() & self.FIRE_PRESSED:
            self.vy, self.flaps = self.num(-2), self.flaps + 1
        self.vy += self.gravity
        self.y += self.vy

    def paint(self, g):
        g.setColor(0xFFFFFF)
        g.fillRect(0, 0, self.getWidth(), self.getHeight())
        g.setColor(0x3366CC)
        g.fillRect(self.x, floor(self.y), 4, 4)

    def watch(self):
        return {"y": self.y, "flaps": self.flaps, "names": {"a", "b", "c"}}
