"""A mesh's geometry."""

from midp.jvm.library.jsr.m3g.base import Object3D
from midp.jvm.library.jsr.m3g.bridge import m3g_class


@m3g_class(
    "vertices",
    plain="""
        int getVertexCount()
        int getComponentCount()
        int getComponentType()
    """,
    counted="""
        new(int, int, int)
        void set(int, int, short[])
        void set(int, int, byte[])
        void get(int, int, short[])
        void get(int, int, byte[])
    """,
)
class VertexArray(Object3D):
    __slots__ = ()


@m3g_class(
    "vertices",
    plain="""
        int getVertexCount()
        VertexArray getPositions(float[]?)
        VertexArray getTexCoords(int, float[]?)
        VertexArray getNormals()
        VertexArray getColors()
        void setDefaultColor(int)
        int getDefaultColor()
    """,
    maths="""
        void setPositions(VertexArray?, float, float[]?)
        void setTexCoords(int, VertexArray?, float, float[]?)
        void setNormals(VertexArray?)
        void setColors(VertexArray?)
    """,
    counted="new()",
)
class VertexBuffer(Object3D):
    __slots__ = ()


@m3g_class(
    "vertices",
    abstract=True,
    plain="int getIndexCount()",
    counted="void getIndices(int[])",
)
class IndexBuffer(Object3D):
    __slots__ = ()


@m3g_class(
    "vertices",
    counted="""
        new(int, int[])
        new(int[], int[])
    """,
)
class TriangleStripArray(IndexBuffer):
    __slots__ = ()
