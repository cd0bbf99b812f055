"""A comparison sees the collision tests that miss, as well as those that hit."""

import pytest

import midp
from midp import Game, Image, Sprite, collision
from midp.phone import current


class TwoWalls(Game):
    """Each run touches one wall of two. Only the misses show that it is not the same wall."""

    outcome = ("hits",)

    def start(self):
        # A tenth is a little more in Q24.8, so that run stands at the second wall.
        self.x = 20 if self.num("0.1") * 100 > self.num("10.1") else 0

    def tick(self):
        self.hits = sum([self.touches(wall) for wall in self.walls()])

    def walls(self):
        return 0, 20

    def touches(self, wall):
        hero, other = (Sprite(Image.createImage(4, 4)) for _ in range(2))
        hero.setPosition(self.x, 0)
        other.setPosition(wall, 0)
        return hero.collidesWith(other, False)

    def watch(self):
        return {"hits": getattr(self, "hits", 0)}


class TwoCircles(TwoWalls):
    def touches(self, wall):
        return collision.circles(self.x, 0, 2, wall, 0, 2)


@pytest.mark.parametrize("game", [TwoWalls, TwoCircles])
def test_a_miss_then_a_hit_differs_from_a_hit_then_a_miss(game):
    result = midp.compare(game, numbers="q24.8", frames=2)
    assert (result.first_collision, result.same_outcome) == (0, True)
    first = result.firsts["collision"]
    assert first["numbers"] is False and first["against"] is True


class TwoAtOnce(TwoWalls):
    """Reports a tuple, as a collision test with several results does."""

    def touches(self, wall):
        if observer := current().observer:
            observer.collision_tested((wall == self.x, None))
        return wall == self.x


@pytest.mark.parametrize("game", [TwoWalls, TwoCircles, TwoAtOnce])
def test_an_extra_test_that_misses_is_not_a_difference(game):
    class ExtraTest(game):
        def walls(self):
            return (50, self.x) if self.x else (self.x,)

    assert midp.compare(ExtraTest, numbers="q24.8", frames=2).first_collision is None
