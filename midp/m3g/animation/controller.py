"""AnimationController: when its tracks play, how fast, and with what weight."""

from midp.arithmetic.floating import to_float32
from midp.m3g.members import getter, require
from midp.m3g.object3d import Object3D


class AnimationController(Object3D):
    __slots__ = ("end", "reference_position", "reference_time", "speed", "start", "weight")

    def __init__(self) -> None:
        super().__init__()
        self.start = self.end = 0  # While they are equal, the interval is all of time.
        self.speed = self.weight = 1.0
        self.reference_position, self.reference_time = 0.0, 0

    getActiveIntervalStart, getActiveIntervalEnd = getter("start"), getter("end")
    getSpeed, getWeight = getter("speed"), getter("weight")
    getRefWorldTime = getter("reference_time")

    def setActiveInterval(self, start: int, end: int) -> None:
        require(start <= end, f"the active interval cannot start at {start} and end at {end}")
        self.start, self.end = start, end

    def setWeight(self, weight: float) -> None:
        require(not weight < 0, f"a controller's weight cannot be {weight}")
        self.weight = weight

    def setSpeed(self, speed: float, world_time: int) -> None:
        self.setPosition(self.position(world_time), world_time)
        self.speed = speed

    def setPosition(self, sequence_time: float, world_time: int) -> None:
        self.reference_position, self.reference_time = sequence_time, world_time

    def getPosition(self, world_time: int) -> float:
        return float(to_float32(self.position(world_time)))

    def position(self, world_time: int) -> float:
        """The sequence time, as a double.

        Games pass `(int) System.currentTimeMillis()`, which a float could round by 64 ms.
        """
        return self.reference_position + self.speed * (world_time - self.reference_time)

    def is_active(self, world_time: int) -> bool:
        return self.weight != 0 and (self.start == self.end or self.start <= world_time < self.end)
