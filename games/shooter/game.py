"""Swarm: fly through storms of bullets to burn out the hives, and then their queen.

The arrows fly in eight directions and FIRE shoots. Your shots stop the swarm's.
"""

from midp import Game, Graphics, Image, Manager, Sprite, collision

from .bullets import Bullets
from .screen import CENTRE, Screen
from .ships import ARENA, Drone, Enemy, Fighter, Hive, Queen, Rock

# Where each sector's hives are. The last is the queen's.
SECTORS = (((-70, -130), (150, 40)), ((140, -120), (-150, -50), (-20, 160)), ((0, -120),))
CAST = ("fighter", "rocks", "moth", "hornet", "hive", "queen")
SHIELDS, MOST_DRONES = 5, 6
SAFE = 30  # frames for which the fighter cannot be hit again
PAUSE = 30  # frames
EFFECTS = ("shot", "hit", "blast", "boom", "hurt")


class Shooter(Game):
    fps = 20
    outcome = ("state", "sector", "shields", "score")

    def start(self) -> None:
        self.effects = {name: self.resource(f"/{name}.wav") for name in EFFECTS}
        self.music = Manager.createPlayer("/music.mid")
        self.music.realize()
        self.music.getControl("VolumeControl").setLevel(55)
        self.music.setLoopCount(-1)
        self.view = Screen(self.getWidth(), self.getHeight())
        self.art = {name: Image.createImage(f"/{name}.png") for name in CAST}
        self.shots = Bullets(self.num, speed="7.5", life=15)
        self.stings = Bullets(self.num, speed="2.8", life=54)
        self.shields, self.score = SHIELDS, 0
        self.warp(1)
        self.enter("title")

    def enter(self, state: str) -> None:
        """Change to title, playing, cleared, won or lost."""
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

    def warp(self, sector: int) -> None:
        self.sector, self.safe_until = sector, 0
        self.fighter = Fighter(self.art["fighter"], self.num)
        kind, name = (Queen, "queen") if sector == len(SECTORS) else (Hive, "hive")
        self.hives: list[Hive] = [kind(self.art[name], x, y) for x, y in SECTORS[sector - 1]]
        self.drones: list[Drone] = []
        self.rocks: list[Rock] = []
        pick = self.random.nextInt
        while len(self.rocks) < 12:
            x, y = (pick(2 * ARENA - 40) - ARENA + 20 for _ in "xy")
            taken = (self.fighter, *self.hives, *self.rocks)
            if all(abs(x - each.getX()) + abs(y - each.getY()) > 90 for each in taken):
                self.rocks.append(Rock(self.art["rocks"], x, y, pick(16)))
        self.blasts: list[tuple[int, int, int]] = []  # x, y and the frame at which each begins
        self.shots.clear()
        self.enter("playing")

    def keyPressed(self, keyCode: int) -> None:
        if self.state == "title":
            self.enter("playing")
        elif self.state in ("won", "lost") and self.frame > self.since + PAUSE:
            self.shields, self.score = SHIELDS, 0
            self.stings.clear()
            self.warp(1)

    def tick(self) -> None:
        keys = self.getKeyStates()
        self.shots.advance()
        self.stings.advance()
        if self.state in ("playing", "cleared", "won"):
            self.fighter.fly(keys, self.shots, self.sound)
        if self.state == "playing":
            self.move_swarm()
            self.collide()
        elif self.state == "cleared" and self.frame == self.since + PAUSE:
            self.shields = min(self.shields + 1, SHIELDS)
            self.warp(self.sector + 1)
        elif self.state in ("won", "lost") and keys:
            self.since = self.frame  # the result stays up until the keys have had a rest

    def move_swarm(self) -> None:
        for enemy in (*self.hives, *self.drones):
            enemy.act(self.num, self.fighter, self.stings)
        for hive in self.hives:
            if hive.awake and hive.age % 30 == 5 and len(self.drones) < MOST_DRONES:
                hornet = self.random.nextInt(4) < self.sector
                image = self.art["hornet" if hornet else "moth"]
                self.drones.append(Drone(image, hive, hornet, self.random.nextInt(8)))

    def collide(self) -> None:
        """One call of `pairs` finds every hit of the frame, however many sprites take part."""
        ours: list[Sprite] = [self.fighter, *self.shots.flying]
        theirs: list[Sprite] = [*self.hives, *self.drones, *self.rocks, *self.stings.flying]
        for i, j in collision.pairs(ours, theirs, True):
            shot, target = ours[i], theirs[j]
            if shot is self.fighter:
                self.hurt()
            elif shot.isVisible() and target.isVisible():  # neither is spent already
                self.shots.spend(shot)
                if isinstance(target, Enemy):
                    self.damage(target)
                else:
                    self.stings.spend(target)

        if not self.shields:
            self.enter("lost")
        elif not self.hives:
            for drone in self.drones[:]:
                self.damage(drone)
            self.stings.clear()
            self.score += 100 * self.shields
            self.enter("cleared" if self.sector < len(SECTORS) else "won")

    def hurt(self) -> None:
        if self.frame >= self.safe_until:
            self.shields -= 1
            self.safe_until = self.frame + SAFE
            self.sound("hurt")
            self.explode(self.fighter, 1 if self.shields else 8)

    def damage(self, enemy: Enemy) -> None:
        enemy.damage()
        if not enemy.health:
            enemy.setVisible(False)
            self.score += enemy.points
            self.explode(enemy, 10 if isinstance(enemy, Hive) else 1)
            self.hives = [hive for hive in self.hives if hive.health]
            self.drones = [drone for drone in self.drones if drone.health]
            self.rocks = [rock for rock in self.rocks if rock.health]
        elif enemy.health % 3 == 0:  # once for a volley of three shots
            self.sound("hit")

    def explode(self, sprite: Sprite, count: int) -> None:
        """Set off `count` blasts, a frame apart: one in the middle and the rest all over it."""
        self.sound("boom" if count > 1 else "blast")
        self.blasts = [blast for blast in self.blasts if blast[2] > self.frame - 6]
        x, y = sprite.getRefPixelX(), sprite.getRefPixelY()
        for delay in range(count):
            self.blasts.append((x, y, self.frame + delay))
            x = sprite.getX() + self.random.nextInt(sprite.getWidth())
            y = sprite.getY() + self.random.nextInt(sprite.getHeight())

    def paint(self, g: Graphics) -> None:
        view, fighter = self.view, self.fighter
        x, y = fighter.getRefPixelX(), fighter.getRefPixelY()
        view.paint_space(g, x, y)
        for sprites in (self.rocks, self.drones, self.shots.flying, self.stings.flying, self.hives):
            for sprite in sprites:
                sprite.paint(g)
        if self.shields and (self.frame >= self.safe_until or self.frame % 2):
            fighter.paint(g)
        for blast_x, blast_y, frame in self.blasts:
            view.paint_blast(g, blast_x, blast_y, self.frame - frame)
        if self.state == "playing":
            for hive in self.hives:
                view.paint_hive(g, hive, x, y)

        g.translate(-g.getTranslateX(), -g.getTranslateY())
        g.setFont(view.font)
        if self.state == "title":
            g.drawImage(view.logo, view.width // 2, view.height // 4, CENTRE)
            view.paint_message(g, "Press any key" if self.frame % 20 < 14 else "")
            return
        view.paint_instruments(g, self.shields, SHIELDS, self.score)
        if self.state != "playing":
            words = {"cleared": "Sector clear", "won": "You win!", "lost": "Game over"}
            view.paint_message(g, words[self.state])
        elif self.frame < self.since + PAUSE:
            last = self.sector == len(SECTORS)
            view.paint_message(g, "The queen!" if last else f"Sector {self.sector}")

    def watch(self) -> dict[str, object]:
        return {
            "state": self.state,
            "sector": self.sector,
            "shields": self.shields,
            "score": self.score,
            "bullets": len(self.shots.flying) + len(self.stings.flying),
            "x": self.fighter.x,
            "y": self.fighter.y,
        }
