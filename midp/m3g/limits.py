"""The sizes that this implementation allows, as `Graphics3D.getProperties` reports them."""

MAX_LIGHTS = 8
MAX_VIEWPORT = 2048
MAX_TEXTURE = 1024
MAX_SPRITE_CROP = 1024
MAX_TRANSFORMS_PER_VERTEX = 4
TEXTURE_UNITS = 2
MAX_VERTICES = 65535

PROPERTIES: dict[str, bool | int] = {
    "supportAntialiasing": False,
    "supportTrueColor": False,  # it is always on, and so is no option
    "supportDithering": False,
    "supportMipmapping": True,
    "supportPerspectiveCorrection": True,
    "supportLocalCameraLighting": True,
    "maxLights": MAX_LIGHTS,
    "maxViewportWidth": MAX_VIEWPORT,
    "maxViewportHeight": MAX_VIEWPORT,
    "maxViewportDimension": MAX_VIEWPORT,
    "maxTextureDimension": MAX_TEXTURE,
    "maxSpriteCropDimension": MAX_SPRITE_CROP,
    "maxTransformsPerVertex": MAX_TRANSFORMS_PER_VERTEX,
    "numTextureUnits": TEXTURE_UNITS,
}
