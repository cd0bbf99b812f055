"""Lights and the components of an Appearance, as OpenGL state."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from midp.m3g.appearance import CompositingMode, Fog, Material, PolygonMode
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.limits import MAX_LIGHTS
from midp.m3g.texture import Texture2D
from tools.mesa import gl, transforms
from tools.mesa.transforms import Matrix

_DEPTH_UNIT = 2 ** (gl.DEPTH_BITS - 16) / 2
"""midp's unit of depth offset is 2^-16. llvmpipe's is two steps of its depth buffer."""

_BLEND_FUNCTIONS = {
    CompositingMode.REPLACE: (gl.ONE, gl.ZERO),
    CompositingMode.ALPHA_ADD: (gl.SRC_ALPHA, gl.ONE),
    CompositingMode.ALPHA: (gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA),
    CompositingMode.MODULATE: (gl.DST_COLOR, gl.ZERO),
    CompositingMode.MODULATE_X2: (gl.DST_COLOR, gl.SRC_COLOR),
}
_FORMATS = {
    Image2D.ALPHA: gl.ALPHA,
    Image2D.LUMINANCE: gl.LUMINANCE,
    Image2D.LUMINANCE_ALPHA: gl.LUMINANCE_ALPHA,
    Image2D.RGB: gl.RGB,
    Image2D.RGBA: gl.RGBA,
}
_FILTERS = {
    (Texture2D.FILTER_BASE_LEVEL, Texture2D.FILTER_NEAREST): gl.NEAREST,
    (Texture2D.FILTER_BASE_LEVEL, Texture2D.FILTER_LINEAR): gl.LINEAR,
    (Texture2D.FILTER_NEAREST, Texture2D.FILTER_NEAREST): gl.NEAREST_MIPMAP_NEAREST,
    (Texture2D.FILTER_NEAREST, Texture2D.FILTER_LINEAR): gl.LINEAR_MIPMAP_NEAREST,
    (Texture2D.FILTER_LINEAR, Texture2D.FILTER_NEAREST): gl.NEAREST_MIPMAP_LINEAR,
    (Texture2D.FILTER_LINEAR, Texture2D.FILTER_LINEAR): gl.LINEAR_MIPMAP_LINEAR,
}
_WRAPPINGS = {Texture2D.WRAP_CLAMP: gl.CLAMP_TO_EDGE, Texture2D.WRAP_REPEAT: gl.REPEAT}
_TEXTURE_FUNCTIONS = {
    Texture2D.FUNC_ADD: gl.ADD,
    Texture2D.FUNC_BLEND: gl.BLEND,
    Texture2D.FUNC_DECAL: gl.DECAL,
    Texture2D.FUNC_MODULATE: gl.MODULATE,
    Texture2D.FUNC_REPLACE: gl.REPLACE,
}


def channels(argb: int) -> NDArray[np.float64]:
    """Red, green, blue and alpha, from 0 to 1."""
    return np.array([(argb >> shift & 255) / 255 for shift in (16, 8, 0, 24)])


def set_compositing(mode: CompositingMode | None, has_depth: bool) -> None:
    mode = mode or CompositingMode()
    gl.switch(gl.BLEND, mode.getBlending() != mode.REPLACE)
    gl.BlendFunc(*_BLEND_FUNCTIONS[mode.getBlending()])
    gl.switch(gl.ALPHA_TEST, mode.getAlphaThreshold())
    gl.AlphaFunc(gl.GEQUAL, mode.getAlphaThreshold())
    gl.ColorMask(*[mode.isColorWriteEnabled()] * 3, mode.isAlphaWriteEnabled())
    # Disabling OpenGL's test would stop the writes as well.
    gl.switch(gl.DEPTH_TEST, has_depth)
    gl.DepthFunc(gl.LEQUAL if mode.isDepthTestEnabled() else gl.ALWAYS)
    gl.DepthMask(mode.isDepthWriteEnabled())
    factor, units = mode.getDepthOffsetFactor(), mode.getDepthOffsetUnits()
    gl.switch(gl.POLYGON_OFFSET_FILL, factor or units)
    gl.PolygonOffset(factor, units * _DEPTH_UNIT)


def set_polygon(mode: PolygonMode | None) -> None:
    mode = mode or PolygonMode()
    gl.switch(gl.CULL_FACE, mode.getCulling() != mode.CULL_NONE)
    gl.CullFace(gl.FRONT if mode.getCulling() == mode.CULL_FRONT else gl.BACK)
    gl.FrontFace(gl.CW if mode.getWinding() == mode.WINDING_CCW else gl.CCW)  # upside down
    gl.ShadeModel(gl.FLAT if mode.getShading() == mode.SHADE_FLAT else gl.SMOOTH)
    gl.LightModeli(gl.LIGHT_MODEL_TWO_SIDE, mode.isTwoSidedLightingEnabled())
    gl.LightModeli(gl.LIGHT_MODEL_LOCAL_VIEWER, mode.isLocalCameraLightingEnabled())


def set_fog(fog: Fog | None) -> None:
    """Mesa takes |z| at the vertices, so it fogs a triangle wrongly if one is behind the camera."""
    gl.switch(gl.FOG, fog)
    if fog:
        gl.Fogi(gl.FOG_MODE, gl.LINEAR if fog.getMode() == fog.LINEAR else gl.EXP)
        gl.Fogfv(gl.FOG_COLOR, gl.floats(channels(fog.getColor())))
        gl.Fogf(gl.FOG_DENSITY, fog.getDensity())
        gl.Fogf(gl.FOG_START, fog.getNearDistance())
        gl.Fogf(gl.FOG_END, fog.getFarDistance())


def set_material(material: Material | None, alpha: float) -> None:
    gl.switch(gl.LIGHTING, material)
    gl.Disable(gl.COLOR_MATERIAL)
    if material:
        for name, target in (
            (gl.AMBIENT, material.AMBIENT),
            (gl.DIFFUSE, material.DIFFUSE),
            (gl.EMISSION, material.EMISSIVE),
            (gl.SPECULAR, material.SPECULAR),
        ):
            colour = channels(material.getColor(target)) * (1, 1, 1, alpha)
            gl.Materialfv(gl.FRONT_AND_BACK, name, gl.floats(colour))
        gl.Materialf(gl.FRONT_AND_BACK, gl.SHININESS, material.getShininess())
        gl.ColorMaterial(gl.FRONT_AND_BACK, gl.AMBIENT_AND_DIFFUSE)
        gl.switch(gl.COLOR_MATERIAL, material.isVertexColorTrackingEnabled())
        gl.Enable(gl.NORMALIZE)


def set_lights(lights: Sequence[tuple[Light, Matrix]], view: Matrix) -> None:
    """Each comes with its matrix to the world. Like midp, this takes the first that fit."""
    gl.LightModelfv(gl.LIGHT_MODEL_AMBIENT, gl.floats([0, 0, 0, 1]))
    for at in range(MAX_LIGHTS):
        gl.switch(gl.LIGHT0 + at, at < len(lights))
    for at, (light, to_world) in enumerate(lights[:MAX_LIGHTS]):
        transforms.load(gl.MODELVIEW, view, to_world)
        _set_light(gl.LIGHT0 + at, light)


def _set_light(name: int, light: Light) -> None:
    mode, colour = light.getMode(), channels(light.getColor()) * light.getIntensity()
    gl.Lightfv(name, gl.AMBIENT, gl.floats(colour * (mode == light.AMBIENT)))
    gl.Lightfv(name, gl.DIFFUSE, gl.floats(colour * (mode != light.AMBIENT)))
    gl.Lightfv(name, gl.SPECULAR, gl.floats(colour * (mode != light.AMBIENT)))
    has_position = mode in (light.OMNI, light.SPOT)
    gl.Lightfv(name, gl.POSITION, gl.floats([0, 0, 0, 1] if has_position else [0, 0, 1, 0]))
    gl.Lightfv(name, gl.SPOT_DIRECTION, gl.floats([0, 0, -1]))
    gl.Lightf(name, gl.SPOT_CUTOFF, light.getSpotAngle() if mode == light.SPOT else 180)
    gl.Lightf(name, gl.SPOT_EXPONENT, light.getSpotExponent())
    gl.Lightf(name, gl.CONSTANT_ATTENUATION, light.getConstantAttenuation())
    gl.Lightf(name, gl.LINEAR_ATTENUATION, light.getLinearAttenuation())
    gl.Lightf(name, gl.QUADRATIC_ATTENUATION, light.getQuadraticAttenuation())


def set_texture(unit: int, texture: Texture2D | None) -> None:
    gl.ActiveTexture(gl.TEXTURE0 + unit)
    gl.switch(gl.TEXTURE_2D, texture)
    if texture:
        level, within = texture.getLevelFilter(), texture.getImageFilter()
        filters = _FILTERS[level, within], _FILTERS[texture.FILTER_BASE_LEVEL, within]
        wrappings = _WRAPPINGS[texture.getWrappingS()], _WRAPPINGS[texture.getWrappingT()]
        set_image(unit, texture.getImage(), wrappings, filters)
        gl.TexEnvi(gl.TEXTURE_ENV, gl.TEXTURE_ENV_MODE, _TEXTURE_FUNCTIONS[texture.getBlending()])
        colour = channels(texture.getBlendColor())
        gl.TexEnvfv(gl.TEXTURE_ENV, gl.TEXTURE_ENV_COLOR, gl.floats(colour))
        transforms.multiply_components(texture)


def set_image(
    unit: int,
    image: Image2D,
    wrappings: Sequence[int] = (gl.CLAMP_TO_EDGE, gl.CLAMP_TO_EDGE),
    filters: Sequence[int] = (gl.NEAREST, gl.NEAREST),
) -> None:
    """Make a unit modulate by an image, with no transformation. Mesa makes the mipmaps."""
    gl.ActiveTexture(gl.TEXTURE0 + unit)
    gl.Enable(gl.TEXTURE_2D)
    gl.BindTexture(gl.TEXTURE_2D, 1 + unit)
    names = gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER
    for name, value in zip(names, (*wrappings, *filters), strict=True):
        gl.TexParameteri(gl.TEXTURE_2D, name, value)
    gl.TexParameteri(gl.TEXTURE_2D, gl.GENERATE_MIPMAP, filters[0] != filters[1])
    shape = _FORMATS[image.getFormat()], image.getWidth(), image.getHeight()
    pixels = np.ascontiguousarray(image.surface.pixels())
    gl.TexImage2D(gl.TEXTURE_2D, 0, *shape, 0, gl.BGRA, gl.UNSIGNED_BYTE, pixels.ctypes)
    gl.TexEnvi(gl.TEXTURE_ENV, gl.TEXTURE_ENV_MODE, gl.MODULATE)
    transforms.load(gl.TEXTURE)
