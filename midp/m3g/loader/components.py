"""The data of appearances, their components, images and backgrounds."""

from midp.m3g.appearance import Appearance, CompositingMode, Fog, Material, PolygonMode
from midp.m3g.background import Background
from midp.m3g.image import BYTES_PER_PIXEL, Image2D
from midp.m3g.loader.reader import ObjectReader
from midp.m3g.members import check_length, one_of, require
from midp.m3g.texture import Texture2D


def appearance(data: ObjectReader) -> Appearance:
    made = Appearance()
    made.setLayer(*data.unpack("b"))  # The format calls it unsigned, but a layer may be negative.
    made.setCompositingMode(data.optional(CompositingMode))
    made.setFog(data.optional(Fog))
    made.setPolygonMode(data.optional(PolygonMode))
    made.setMaterial(data.optional(Material))
    for unit in data.entries(4):
        if found := data.optional(Texture2D):  # A null may be in a unit that we do not have.
            made.setTexture(unit, found)
    return made


def background(data: ObjectReader) -> Background:
    made = Background()
    made.setColor(data.rgba())
    made.setImage(data.optional(Image2D))
    made.setImageMode(data.byte(), data.byte())
    made.setCrop(*data.unpack("4i"))
    made.setDepthClearEnable(data.boolean())
    made.setColorClearEnable(data.boolean())
    return made


def compositing_mode(data: ObjectReader) -> CompositingMode:
    made = CompositingMode()
    made.setDepthTestEnable(data.boolean())
    made.setDepthWriteEnable(data.boolean())
    made.setColorWriteEnable(data.boolean())
    made.setAlphaWriteEnable(data.boolean())
    made.setBlending(data.byte())
    made.setAlphaThreshold(data.fraction())
    made.setDepthOffset(*data.floats(2))
    return made


def fog(data: ObjectReader) -> Fog:
    made = Fog()
    made.setColor(data.rgb())
    made.setMode(data.byte())
    if made.mode == Fog.EXPONENTIAL:
        made.setDensity(data.float32())
    else:
        made.setLinear(*data.floats(2))
    return made


def image(data: ObjectReader) -> Image2D:
    format = one_of(data.byte(), BYTES_PER_PIXEL, "an image format")
    is_mutable, width, height = data.boolean(), data.int32(), data.int32()
    require(width > 0 and height > 0, f"an image cannot be {width}x{height}")
    pixel_bytes = BYTES_PER_PIXEL[format]
    arrays: list[memoryview] = []
    if not is_mutable:
        palette, pixels = data.byte_array(), data.byte_array()
        arrays, pixel_bytes = ([pixels, palette], 1) if palette else ([pixels], pixel_bytes)
        # A wrong size is damage, and must not be taken for a lack of memory.
        check_length(pixels, width * height * pixel_bytes)
    data.budget.check_image(width, height, pixel_bytes)
    return Image2D(format, width, height, *arrays)


def material(data: ObjectReader) -> Material:
    made = Material()
    made.setColor(Material.AMBIENT, data.rgb())
    made.setColor(Material.DIFFUSE, data.rgba())
    made.setColor(Material.EMISSIVE, data.rgb())
    made.setColor(Material.SPECULAR, data.rgb())
    made.setShininess(data.float32())
    made.setVertexColorTrackingEnable(data.boolean())
    return made


def polygon_mode(data: ObjectReader) -> PolygonMode:
    made = PolygonMode()
    made.setCulling(data.byte())
    made.setShading(data.byte())
    made.setWinding(data.byte())
    made.setTwoSidedLightingEnable(data.boolean())
    made.setLocalCameraLightingEnable(data.boolean())
    made.setPerspectiveCorrectionEnable(data.boolean())
    return made


def texture(data: ObjectReader) -> Texture2D:
    made = Texture2D(data.required(Image2D))
    made.setBlendColor(data.rgb())
    made.setBlending(data.byte())
    made.setWrapping(data.byte(), data.byte())
    made.setFiltering(data.byte(), data.byte())
    return made
