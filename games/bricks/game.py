"""Bricks: break three walls with a ball that gets faster at every blow.

LEFT and RIGHT move, FIRE serves at once. Pink bricks are shielded from below; silver ones take
two blows, or one from above; a brick with a cross drops a prize.
"""

from math import floor

from midp import Game, Graphics, Manager

from .ball import PADDLE_HEIGHT, PADDLE_TOP, SIZE, Ball
from .screen import Screen
from .walls import CELL_HEIGHT, CELL_WIDTH, GIFT, HEIGHT, WALLS, WIDTH, Wall

LIVES, MOST_LIVES, MOST_BALLS = 3, 5, 5
NARROW, WIDE = 40, 60
WIDER, MORE_BALLS, EXTRA_LIFE = range(3)
PRIZES = (MORE_BALLS, WIDER, MORE_BALLS, WIDER, EXTRA_LIFE)  # in the order that they drop
PAUSE = 20  # frames
MESSAGES = {"serving": "Get ready", "cleared": "Cleared!", "won": "You win!", "lost": "Game over"}
EFFECTS = ("paddle", "bounce", "brick", "prize", "miss")


class Bricks(Game):
    fps = 20
    outcome = ("state", "wall", "lives", "score")

    def start(self) -> None:
        self.effects = {name: self.resource(f"/{name}.wav") for name in EFFECTS}
        self.music = Manager.createPlayer("/music.mid")
        self.music.realize()
        self.music.getControl("VolumeControl").setLevel(55)
        self.music.setLoopCount(-1)
        self.view = Screen(self.getWidth(), self.getHeight())
        self.wall = Wall(self.view.bricks)
        self.restart()
        self.enter("title")

    def enter(self, state: str) -> None:
        """Change to title, serving, playing, cleared, won or lost."""
        self.state, self.since = state, self.frame
        if state in ("cleared", "won", "lost"):
            self.music.stop()
            self.music.setMediaTime(0)
            Manager.createPlayer(f"/{state}.mid").start()
        else:
            self.music.start()

    def sound(self, effect: str) -> None:
        """Each gets a player of its own, so that effects can overlap."""
        Manager.createPlayer(self.effects[effect]).start()

    def restart(self) -> None:
        self.lives, self.score, self.gifts = LIVES, 0, 0
        self.paddle_x, self.push = WIDTH // 2, 0
        self.build(1)

    def build(self, number: int) -> None:
        self.number = number
        self.wall.build(number)
        self.new_ball()

    def new_ball(self) -> None:
        self.balls = [Ball(self.num, self.paddle_x - SIZE // 2, PADDLE_TOP - SIZE)]
        self.speed, self.paddle_width = self.num(6 + self.number), NARROW
        self.prizes: list[tuple[int, int, int]] = []  # kind, x, y
        self.broken: list[tuple[int, int, int, int]] = []  # tile, x, y, frame
        self.enter("serving")

    def keyPressed(self, keyCode: int) -> None:
        fire = self.getGameAction(keyCode) == self.FIRE
        if self.state == "title":
            self.enter("serving")
        elif fire and self.state == "serving":
            self.serve()
        elif fire and self.state in ("won", "lost") and self.frame > self.since + PAUSE:
            self.restart()

    def serve(self) -> None:
        self.balls[0].launch(self.num("0.4" if self.push >= 0 else "-0.4"), self.speed)
        self.sound("paddle")
        self.enter("playing")

    def tick(self) -> None:
        self.move_paddle()
        if self.state in ("title", "serving"):
            self.balls[0].x = self.num(self.paddle_x - SIZE // 2)
            if self.state == "serving" and self.frame == self.since + 2 * PAUSE:
                self.serve()
        elif self.state == "playing":
            self.play()
        elif self.state == "cleared" and self.frame == self.since + PAUSE:
            self.build(self.number + 1)

    def move_paddle(self) -> None:
        """A tap nudges the paddle, and a held key speeds it up."""
        keys = self.getKeyStates()
        way = bool(keys & self.RIGHT_PRESSED) - bool(keys & self.LEFT_PRESSED)
        self.push = way * min(12, max(0, self.push * way) + 4)
        half = self.paddle_width // 2
        self.paddle_x = max(half, min(WIDTH - half, self.paddle_x + self.push))

    def play(self) -> None:
        width = self.paddle_width
        paddle = self.paddle_x - width // 2, PADDLE_TOP, width, PADDLE_HEIGHT
        for ball in self.balls:
            ball.fly(self.wall.solid, paddle, self.speed, self.strike, self.sound)
        self.balls = [ball for ball in self.balls if ball.y < HEIGHT]
        falling, self.prizes = self.prizes, []
        for kind, x, y in falling:
            if abs(y + 4 - PADDLE_TOP) < 8 and abs(x - self.paddle_x) < width // 2 + 6:
                self.award(kind)
            elif y < HEIGHT:
                self.prizes.append((kind, x, y + 4))

        if not self.wall.left:
            self.score += 100 * self.lives
            self.balls, self.prizes = [], []
            self.enter("cleared" if self.number < len(WALLS) else "won")
        elif not self.balls:
            self.lives -= 1
            self.sound("miss")
            if self.lives:
                self.new_ball()
            else:
                self.enter("lost")

    def strike(self, column: int, row: int, side: str) -> None:
        tile = self.wall.strike(column, row, side)
        self.sound("brick" if tile else "bounce")
        if not tile:
            return
        self.score += {"bottom": 10, "left": 20, "right": 20, "top": 30}[side]
        self.speed = min(self.speed + self.num("0.15"), self.num(14))
        x, y = column * CELL_WIDTH - CELL_WIDTH // 2, row * CELL_HEIGHT - CELL_HEIGHT // 2
        self.broken = [*self.broken[-3:], (tile, x, y, self.frame)]
        if tile == GIFT:
            self.prizes.append((PRIZES[self.gifts % len(PRIZES)], x, y))
            self.gifts += 1

    def award(self, kind: int) -> None:
        self.score += 50
        self.sound("prize")
        if kind == WIDER:
            self.paddle_width = WIDE
        elif kind == EXTRA_LIFE:
            self.lives = min(self.lives + 1, MOST_LIVES)
        else:
            for lean in ("-0.5", "0.3")[: MOST_BALLS - len(self.balls)]:
                self.balls.append(Ball(self.num, self.paddle_x - SIZE // 2, PADDLE_TOP - SIZE))
                self.balls[-1].launch(self.num(lean), self.speed)

    def paint(self, g: Graphics) -> None:
        view = self.view
        view.paint_field(g, self.lives, self.score)
        for tile, x, y, frame in self.broken:
            if self.frame - frame < 9:
                view.paint_chips(g, tile, x, y, self.frame - frame)
        for kind, x, y in self.prizes:
            view.paint_sprite(g, view.prize, kind, x, y)
        view.paint_sprite(g, view.paddle, int(self.paddle_width == WIDE), self.paddle_x, PADDLE_TOP)
        for ball in self.balls:
            x, y = floor(ball.x) + SIZE // 2, floor(ball.y) + SIZE // 2
            view.paint_ball(g, x, y, int(ball.vx), int(ball.vy))
        if self.state == "title":
            view.paint_message(g, "Press any key" if self.frame % 20 < 14 else "", logo=True)
        elif self.state in MESSAGES:
            view.paint_message(g, MESSAGES[self.state])

    def watch(self) -> dict[str, object]:
        values: dict[str, object] = {
            "state": self.state,
            "wall": self.number,
            "lives": self.lives,
            "score": self.score,
            "bricks": self.wall.left,
            "balls": len(self.balls),
            "speed": self.speed,
        }
        values["x"] = self.balls[0].x if self.balls else self.num(0)
        values["y"] = self.balls[0].y if self.balls else self.num(0)
        return values
