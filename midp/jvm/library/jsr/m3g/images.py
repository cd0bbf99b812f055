"""Image2D, and the textures and backgrounds that show one."""

from midp.errors import IllegalArgumentException
from midp.jvm.library.jsr.m3g.base import Object3D, Transformable
from midp.jvm.library.jsr.m3g.bridge import m3g_class
from midp.jvm.library.jsr.m3g.charging import Counted
from midp.jvm.library.midp.lcdui.graphics import Image
from midp.jvm.runtime import costs
from midp.jvm.runtime.declare import java
from midp.jvm.runtime.objects import Object, null_pointer


@m3g_class(
    "image",
    plain="""
        boolean isMutable()
        int getFormat()
        int getWidth()
        int getHeight()
    """,
    counted="""
        new(int, int, int, byte[])
        new(int, int, int, byte[], byte[])
        new(int, int, int)
        void set(int, int, int, int, byte[])
    """,
)
class Image2D(Object3D):
    __slots__ = ()

    ALPHA, LUMINANCE, LUMINANCE_ALPHA, RGB, RGBA = range(96, 101)

    @java("new(int, Object)", work=costs.M3G_NEW)
    def from_image(self, format: int, source: Object | None) -> None:
        from midp.m3g import image

        source = source or null_pointer()
        if not isinstance(source, Image):
            raise IllegalArgumentException("the source must be an Image")
        with Counted():
            self.attach(image.Image2D(format, source.peer))


@m3g_class(
    "texture",
    plain="""
        void setImage(Image2D)
        Image2D getImage()
        void setFiltering(int, int)
        int getLevelFilter()
        int getImageFilter()
        void setWrapping(int, int)
        int getWrappingS()
        int getWrappingT()
        void setBlending(int)
        int getBlending()
        void setBlendColor(int)
        int getBlendColor()
    """,
    counted="new(Image2D)",
)
class Texture2D(Transformable):
    __slots__ = ()

    FILTER_BASE_LEVEL, FILTER_LINEAR, FILTER_NEAREST = range(208, 211)
    FUNC_ADD, FUNC_BLEND, FUNC_DECAL, FUNC_MODULATE, FUNC_REPLACE = range(224, 229)
    WRAP_CLAMP, WRAP_REPEAT = 240, 241


@m3g_class(
    "background",
    plain="""
        void setColorClearEnable(boolean)
        boolean isColorClearEnabled()
        void setDepthClearEnable(boolean)
        boolean isDepthClearEnabled()
        void setColor(int)
        int getColor()
        void setImage(Image2D?)
        Image2D getImage()
        void setImageMode(int, int)
        int getImageModeX()
        int getImageModeY()
        void setCrop(int, int, int, int)
        int getCropX()
        int getCropY()
        int getCropWidth()
        int getCropHeight()
    """,
    counted="new()",
)
class Background(Object3D):
    __slots__ = ()

    BORDER, REPEAT = 32, 33
