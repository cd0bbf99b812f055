"""Appearance, and its components other than textures."""

import math
from collections.abc import Iterable
from contextvars import Context

from midp.errors import IndexOutOfBoundsException
from midp.m3g.limits import TEXTURE_UNITS
from midp.m3g.members import (
    argb,
    getter,
    item_at,
    one_of,
    replaced,
    require,
    rgb,
    setter,
    within,
)
from midp.m3g.object3d import Object3D
from midp.m3g.texture import Texture2D

_TOP_LAYER = 63


class CompositingMode(Object3D):
    __slots__ = (
        *("alpha_threshold", "blending", "depth_offset"),
        *("tests_depth", "writes_alpha", "writes_colour", "writes_depth"),
    )

    ALPHA, ALPHA_ADD, MODULATE, MODULATE_X2, REPLACE = range(64, 69)

    def __init__(self) -> None:
        super().__init__()
        self.blending, self.alpha_threshold = self.REPLACE, 0.0
        self.depth_offset = (0.0, 0.0)  # the factor and the units
        self.tests_depth = self.writes_depth = self.writes_colour = self.writes_alpha = True

    setBlending = setter("blending", one_of, range(ALPHA, REPLACE + 1), "a blending mode")
    getBlending = getter("blending")
    setAlphaThreshold = setter("alpha_threshold", within, 0, 1, "the alpha threshold")
    getAlphaThreshold = getter("alpha_threshold")
    setAlphaWriteEnable, isAlphaWriteEnabled = setter("writes_alpha", bool), getter("writes_alpha")
    setColorWriteEnable = setter("writes_colour", bool)
    isColorWriteEnabled = getter("writes_colour")
    setDepthWriteEnable, isDepthWriteEnabled = setter("writes_depth", bool), getter("writes_depth")
    setDepthTestEnable, isDepthTestEnabled = setter("tests_depth", bool), getter("tests_depth")
    getDepthOffsetFactor, getDepthOffsetUnits = getter("depth_offset", 0), getter("depth_offset", 1)

    def setDepthOffset(self, factor: float, units: float) -> None:
        self.depth_offset = factor, units

    def least_alpha(self) -> int:
        """The lowest alpha, from 0 to 255, that passes the test. n / 255 as a float means n."""
        return math.ceil(self.alpha_threshold * 255 - 0.0001)


class PolygonMode(Object3D):
    __slots__ = ("culling", "local_camera", "perspective", "shading", "two_sided", "winding")

    CULL_BACK, CULL_FRONT, CULL_NONE = range(160, 163)
    SHADE_FLAT, SHADE_SMOOTH = 164, 165
    WINDING_CCW, WINDING_CW = 168, 169

    def __init__(self) -> None:
        super().__init__()
        self.culling, self.winding = self.CULL_BACK, self.WINDING_CCW
        self.shading = self.SHADE_SMOOTH
        self.two_sided = self.local_camera = False
        self.perspective = False  # a hint: the renderer always corrects for perspective

    setCulling = setter("culling", one_of, (CULL_BACK, CULL_FRONT, CULL_NONE), "a CULL_ constant")
    setWinding = setter("winding", one_of, (WINDING_CCW, WINDING_CW), "a WINDING_ constant")
    setShading = setter("shading", one_of, (SHADE_FLAT, SHADE_SMOOTH), "a SHADE_ constant")
    getCulling, getWinding, getShading = getter("culling"), getter("winding"), getter("shading")
    setTwoSidedLightingEnable = setter("two_sided", bool)
    isTwoSidedLightingEnabled = getter("two_sided")
    setLocalCameraLightingEnable = setter("local_camera", bool)
    isLocalCameraLightingEnabled = getter("local_camera")
    setPerspectiveCorrectionEnable = setter("perspective", bool)
    isPerspectiveCorrectionEnabled = getter("perspective")


class Fog(Object3D):
    __slots__ = ("colour", "density", "far", "mode", "near")

    EXPONENTIAL, LINEAR = 80, 81

    def __init__(self) -> None:
        super().__init__()
        self.mode, self.colour = self.LINEAR, 0
        self.density, self.near, self.far = 1.0, 0.0, 1.0

    setMode = setter("mode", one_of, (EXPONENTIAL, LINEAR), "EXPONENTIAL or LINEAR")
    getMode, getDensity = getter("mode"), getter("density")
    getNearDistance, getFarDistance = getter("near"), getter("far")
    setColor, getColor = setter("colour", rgb), getter("colour")

    def setDensity(self, density: float) -> None:
        require(not density < 0, "the fog's density cannot be negative")
        self.density = density

    def setLinear(self, near: float, far: float) -> None:
        self.near, self.far = near, far


class Material(Object3D):
    __slots__ = ("ambient", "diffuse", "emissive", "shininess", "specular", "tracks_colour")

    AMBIENT, DIFFUSE, EMISSIVE, SPECULAR = 1024, 2048, 4096, 8192

    def __init__(self) -> None:
        super().__init__()
        self.ambient, self.diffuse = 0x33_3333, argb(0xFFCC_CCCC)
        self.emissive = self.specular = 0
        self.shininess, self.tracks_colour = 0.0, False

    setShininess = setter("shininess", within, 0, 128, "the shininess")
    getShininess = getter("shininess")
    setVertexColorTrackingEnable = setter("tracks_colour", bool)
    isVertexColorTrackingEnabled = getter("tracks_colour")

    def setColor(self, targets: int, colour: int) -> None:
        every = self.AMBIENT | self.DIFFUSE | self.EMISSIVE | self.SPECULAR
        require(targets and not targets & ~every, f"{targets} is not a set of a material's colours")
        for target, name in _MATERIAL_COLOURS.items():
            if targets & target:
                setattr(self, name, argb(colour) if target == self.DIFFUSE else rgb(colour))

    def getColor(self, target: int) -> int:
        one_of(target, _MATERIAL_COLOURS, "one of a material's colours")
        return int(getattr(self, _MATERIAL_COLOURS[target]))


_MATERIAL_COLOURS = {
    Material.AMBIENT: "ambient",
    Material.DIFFUSE: "diffuse",
    Material.EMISSIVE: "emissive",
    Material.SPECULAR: "specular",
}


class Appearance(Object3D):
    __slots__ = ("compositing", "fog", "layer", "material", "polygon", "textures")

    def __init__(self) -> None:
        super().__init__()
        self.layer = 0
        self.compositing: CompositingMode | None = None
        self.polygon: PolygonMode | None = None
        self.fog: Fog | None = None
        self.material: Material | None = None
        self.textures: tuple[Texture2D | None, ...] = (None,) * TEXTURE_UNITS

    getLayer = getter("layer")
    setCompositingMode, getCompositingMode = setter("compositing"), getter("compositing")
    setPolygonMode, getPolygonMode = setter("polygon"), getter("polygon")
    setFog, getFog = setter("fog"), getter("fog")
    setMaterial, getMaterial = setter("material"), getter("material")

    def setLayer(self, layer: int) -> None:
        if abs(layer) > _TOP_LAYER:
            raise IndexOutOfBoundsException(
                f"layers are -{_TOP_LAYER} to {_TOP_LAYER}, not {layer}"
            )
        self.layer = layer

    def setTexture(self, unit: int, texture: Texture2D | None) -> None:
        self.textures = replaced(self.textures, unit, texture, "texture unit")

    def getTexture(self, unit: int) -> Texture2D | None:
        return item_at(self.textures, unit, "texture unit")

    def parts(self) -> Iterable[Object3D | None]:
        return self.compositing, self.polygon, self.fog, self.material, *self.textures


DEFAULT_COMPOSITING, DEFAULT_POLYGON = Context().run(CompositingMode), Context().run(PolygonMode)
"""What an Appearance without such a component has.

They are made in an empty context, or the first game to use 3D would pay for them from its heap.
"""
