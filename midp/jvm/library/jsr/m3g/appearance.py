"""Appearance, and its components other than textures."""

from midp.jvm.library.jsr.m3g.base import Object3D
from midp.jvm.library.jsr.m3g.bridge import m3g_class


@m3g_class(
    "appearance",
    plain="""
        void setLayer(int)
        int getLayer()
        void setFog(Fog?)
        Fog getFog()
        void setPolygonMode(PolygonMode?)
        PolygonMode getPolygonMode()
        void setCompositingMode(CompositingMode?)
        CompositingMode getCompositingMode()
        void setTexture(int, Texture2D?)
        Texture2D getTexture(int)
        void setMaterial(Material?)
        Material getMaterial()
    """,
    counted="new()",
)
class Appearance(Object3D):
    __slots__ = ()


@m3g_class(
    "appearance",
    plain="""
        void setBlending(int)
        int getBlending()
        void setAlphaThreshold(float)
        float getAlphaThreshold()
        void setAlphaWriteEnable(boolean)
        boolean isAlphaWriteEnabled()
        void setColorWriteEnable(boolean)
        boolean isColorWriteEnabled()
        void setDepthWriteEnable(boolean)
        boolean isDepthWriteEnabled()
        void setDepthTestEnable(boolean)
        boolean isDepthTestEnabled()
        void setDepthOffset(float, float)
        float getDepthOffsetFactor()
        float getDepthOffsetUnits()
    """,
    counted="new()",
)
class CompositingMode(Object3D):
    __slots__ = ()

    ALPHA, ALPHA_ADD, MODULATE, MODULATE_X2, REPLACE = range(64, 69)


@m3g_class(
    "appearance",
    plain="""
        void setCulling(int)
        int getCulling()
        void setWinding(int)
        int getWinding()
        void setShading(int)
        int getShading()
        void setTwoSidedLightingEnable(boolean)
        boolean isTwoSidedLightingEnabled()
        void setLocalCameraLightingEnable(boolean)
        boolean isLocalCameraLightingEnabled()
        void setPerspectiveCorrectionEnable(boolean)
        boolean isPerspectiveCorrectionEnabled()
    """,
    counted="new()",
)
class PolygonMode(Object3D):
    __slots__ = ()

    CULL_BACK, CULL_FRONT, CULL_NONE = range(160, 163)
    SHADE_FLAT, SHADE_SMOOTH = 164, 165
    WINDING_CCW, WINDING_CW = 168, 169


@m3g_class(
    "appearance",
    plain="""
        void setMode(int)
        int getMode()
        void setLinear(float, float)
        float getNearDistance()
        float getFarDistance()
        void setDensity(float)
        float getDensity()
        void setColor(int)
        int getColor()
    """,
    counted="new()",
)
class Fog(Object3D):
    __slots__ = ()

    EXPONENTIAL, LINEAR = 80, 81


@m3g_class(
    "appearance",
    plain="""
        void setColor(int, int)
        int getColor(int)
        void setShininess(float)
        float getShininess()
        void setVertexColorTrackingEnable(boolean)
        boolean isVertexColorTrackingEnabled()
    """,
    counted="new()",
)
class Material(Object3D):
    __slots__ = ()

    AMBIENT, DIFFUSE, EMISSIVE, SPECULAR = 1024, 2048, 4096, 8192
