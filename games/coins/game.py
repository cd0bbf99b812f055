"""Coins: slide six coins onto the prize squares, and reach the target on three tables.

Left and right aim, up and down set the strength, and fire throws. Coins stay where they stop and
pay for where they lie, so a throw can knock others in, or out. But this is a fairground: the house
has picked which throws may win the star. It lights its lamps for those, and slows the others.
"""

from math import floor

from midp import Fixed, Game, Graphics, Manager, NumberSystem, physics

from .layouts import LAYOUTS, LUCKY_THROWS, RADIUS, SIDE, START, THROWS
from .screen import GOLD, LUCKY, SILVER, Screen

STEPS_IN_HALF_TURN, WIDEST_AIM = 120, 50
SHORTEST, LONGEST, STRIDE = 48, 480, 6  # how far a throw would slide, in units of the field
PAUSE = 30  # frames
MESSAGES = {"cleared": "Next table!", "won": "You win!", "lost": "The house wins"}
EFFECTS = ("throw", "clink", "knock", "drop", "pay")
CONTACT_EFFECTS = {"ball": "clink", "wall": "knock", "obstacle": "knock", "pocket": "drop"}


def launch(
    num: NumberSystem, table: physics.Table, coin: physics.Ball, aim: int, reach: int
) -> None:
    """Set a coin going `aim` steps right of straight up, fast enough to slide `reach`."""
    angle = num.pi * aim / STEPS_IN_HALF_TURN
    table.throw(coin, num.sin(angle) * reach, -num.cos(angle) * reach)


class Coins(Game):
    fps = 20
    outcome = ("state", "table", "score")

    def start(self) -> None:
        self.effects = {name: self.resource(f"/{name}.wav") for name in EFFECTS}
        self.music = Manager.createPlayer("/music.mid")
        self.music.realize()
        self.music.getControl("VolumeControl").setLevel(55)
        self.music.setLoopCount(-1)
        self.screen = Screen(self.getWidth(), self.getHeight())
        self.restart()
        self.enter("title")

    def enter(self, state: str) -> None:
        """Change to title, playing, sliding, cleared, won or lost."""
        self.state, self.since = state, self.frame
        if state in MESSAGES:
            self.music.stop()
            self.music.setMediaTime(0)
            Manager.createPlayer(f"/{state}.mid").start()
        else:
            self.music.start()

    def sound(self, effect: str) -> None:
        """Each gets a player of its own, so that effects can overlap."""
        Manager.createPlayer(self.effects[effect]).start()

    def restart(self) -> None:
        self.banked = 0
        self.lay_table(1)

    def lay_table(self, number: int) -> None:
        num = self.num
        self.number, self.layout = number, LAYOUTS[number - 1]
        self.table = table = physics.Table(
            num, SIDE, SIDE, friction=num("0.25"), wall_loss=num("0.125"), restitution=num("0.875")
        )
        for x, y in self.layout.silver:
            table.add(x, y, RADIUS)
        for peg in self.layout.pegs:
            table.add_peg(*peg)
        for block in self.layout.blocks:
            table.add_block(*block)
        for hole in self.layout.holes:
            table.add_pocket(*hole)
        # The house rule: which of this table's throws may win the star.
        numbers = list(range(THROWS))
        self.lucky = [numbers.pop(self.random.nextInt(len(numbers))) for _ in range(LUCKY_THROWS)]
        self.thrown, self.aim, self.reach = 0, 0, 96
        self.winnings = 0  # what the coins paid when they last came to rest
        self.sparks: list[tuple[int, int, int]] = []  # x, y and the frame of the contact
        self.screen.show_table(number)
        self.next_coin()

    def next_coin(self) -> None:
        self.coin = self.table.add(*START, RADIUS)
        self.may_win = self.thrown in self.lucky
        self.locate_coins()
        self.take_aim()
        self.enter("playing")

    def locate_coins(self) -> None:
        """Note where each coin is and what it pays, for drawing and for the score."""
        self.coins: list[tuple[int, int, int, int]] = []  # x, y, look and prize
        for index, ball in enumerate(self.table.balls):
            if not ball.pocketed:
                x, y = floor(ball.x), floor(ball.y)
                mine = LUCKY if ball is self.coin and self.may_win else GOLD
                look = SILVER if index < len(self.layout.silver) else mine
                self.coins.append((x, y, look, self.layout.prize(x, y)))

    def take_aim(self) -> None:
        """Give the coin its velocity, and see where everything would go."""
        launch(self.num, self.table, self.coin, self.aim, self.reach)
        paths = self.table.predict().paths
        self.screen.trace([path for path in paths[:-1] if path[0] != path[-1]], paths[-1])

    def throw(self) -> None:
        if not self.may_win:
            self.table.steer(self.coin, forbidden=[self.layout.star])
        self.thrown += 1
        self.sound("throw")
        self.enter("sliding")

    def keyPressed(self, keyCode: int) -> None:
        if self.state == "title":
            self.enter("playing")
        elif self.state == "playing" and self.getGameAction(keyCode) == self.FIRE:
            self.throw()
        elif self.state in ("won", "lost") and self.frame > self.since + PAUSE:
            self.restart()

    def tick(self) -> None:
        keys = self.getKeyStates()
        if self.state == "playing" and keys:
            self.adjust(keys)
        elif self.state == "sliding":
            self.slide()
        elif self.state == "cleared" and self.frame == self.since + PAUSE:
            self.banked += self.winnings
            self.lay_table(self.number + 1)

    def adjust(self, keys: int) -> None:
        turn = bool(keys & self.RIGHT_PRESSED) - bool(keys & self.LEFT_PRESSED)
        harder = bool(keys & self.UP_PRESSED) - bool(keys & self.DOWN_PRESSED)
        if turn or harder:
            self.aim = max(-WIDEST_AIM, min(self.aim + turn, WIDEST_AIM))
            self.reach = max(SHORTEST, min(self.reach + harder * STRIDE, LONGEST))
            self.take_aim()

    def slide(self) -> None:
        self.table.step()
        self.locate_coins()
        for effect in sorted({CONTACT_EFFECTS[contact.kind] for contact in self.table.contacts}):
            self.sound(effect)
        for contact in self.table.contacts:
            if isinstance(contact.other, physics.Ball):
                a, b = contact.ball, contact.other
                self.sparks.append((floor(a.x + b.x) // 2, floor(a.y + b.y) // 2, self.frame))
        if not self.table.at_rest:
            return
        self.sparks.clear()
        before, self.winnings = self.winnings, sum(prize for *_, prize in self.coins)
        if self.winnings > before:
            self.sound("pay")
        if self.thrown < THROWS:
            self.next_coin()
        elif self.winnings < self.layout.target:
            self.enter("lost")
        else:
            self.enter("cleared" if self.number < len(LAYOUTS) else "won")

    def paint(self, g: Graphics) -> None:
        screen, playing = self.screen, self.state == "playing"
        screen.paint_booth(g, lit=self.may_win or self.state in ("title", "won"), frame=self.frame)
        if playing:
            screen.paint_paths(g)
        screen.paint_coins(g, self.coins)
        if self.state == "title":
            screen.paint_title(g, prompt=self.frame % 20 < 14)
            return
        for x, y, frame in self.sparks:
            screen.paint_spark(g, x, y, self.frame - frame)
        score = self.banked + self.winnings
        screen.paint_counter(g, THROWS - self.thrown, self.winnings, self.layout.target, score)
        if self.state in MESSAGES:
            screen.paint_message(g, MESSAGES[self.state], SIDE * 3 // 4)
        elif playing and self.may_win and self.frame < self.since + PAUSE:
            screen.paint_message(g, "Lucky coin!", SIDE // 16)

    def watch(self) -> dict[str, Fixed | int | str]:
        return {
            "state": self.state,
            "table": self.number,
            "score": self.banked + self.winnings,
            "thrown": self.thrown,
            "x": self.coin.x,
            "y": self.coin.y,
        }
