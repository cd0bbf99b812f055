"""Light. The lighting equation is in `render/lighting.py`."""

from midp.m3g.members import getter, one_of, require, rgb, setter, within
from midp.m3g.node import Node


class Light(Node):
    __slots__ = ("attenuation", "colour", "intensity", "mode", "spot_angle", "spot_exponent")

    AMBIENT, DIRECTIONAL, OMNI, SPOT = range(128, 132)

    def __init__(self) -> None:
        super().__init__()
        self.mode, self.colour, self.intensity = self.DIRECTIONAL, 0xFF_FFFF, 1.0
        self.attenuation = (1.0, 0.0, 0.0)
        self.spot_angle, self.spot_exponent = 45.0, 0.0

    setMode = setter("mode", one_of, (AMBIENT, DIRECTIONAL, OMNI, SPOT), "a kind of light")
    getMode = getter("mode")
    setIntensity, getIntensity = setter("intensity"), getter("intensity")
    setColor, getColor = setter("colour", rgb), getter("colour")
    setSpotAngle = setter("spot_angle", within, 0, 90, "the spot angle")
    getSpotAngle = getter("spot_angle")
    setSpotExponent = setter("spot_exponent", within, 0, 128, "the spot exponent")
    getSpotExponent = getter("spot_exponent")

    def setAttenuation(self, constant: float, linear: float, quadratic: float) -> None:
        require(not (constant < 0 or linear < 0 or quadratic < 0), "attenuation cannot be negative")
        require(constant or linear or quadratic, "the attenuation cannot be all zero")
        self.attenuation = constant, linear, quadratic

    getConstantAttenuation = getter("attenuation", 0)
    getLinearAttenuation = getter("attenuation", 1)
    getQuadraticAttenuation = getter("attenuation", 2)
