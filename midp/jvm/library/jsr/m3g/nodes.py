"""The nodes of a scene graph, and RayIntersection."""

from midp.jvm.library.jsr.m3g.base import Transformable
from midp.jvm.library.jsr.m3g.bridge import Wrapper, m3g_class
from midp.jvm.runtime import costs


@m3g_class(
    "node",
    abstract=True,
    plain="""
        void setRenderingEnable(boolean)
        void setPickingEnable(boolean)
        void setScope(int)
        void setAlphaFactor(float)
        boolean isRenderingEnabled()
        boolean isPickingEnabled()
        int getScope()
        float getAlphaFactor()
        Node getParent()
        int getAlignmentTarget(int)
        Node getAlignmentReference(int)
    """,
    maths="void setAlignment(Node?, int, Node?, int)",
    counted="""
        boolean getTransformTo(Node, Transform)
        void align(Node?) = alignment.align
    """,
)
class Node(Transformable):
    __slots__ = ()

    NONE, ORIGIN, X_AXIS, Y_AXIS, Z_AXIS = range(144, 149)


@m3g_class(
    "group",
    plain="""
        int getChildCount()
        Node getChild(int)
    """,
    counted="""
        new()
        void addChild(Node)
        void removeChild(Node?)
        boolean pick(int, float, float, float, float, float, float, RayIntersection?) = picking.pick
        boolean pick(int, float, float, Camera, RayIntersection?) = picking.pick
    """,
)
class Group(Node):
    __slots__ = ()


@m3g_class(
    "group",
    plain="""
        void setBackground(Background?)
        Background getBackground()
        void setActiveCamera(Camera)
        Camera getActiveCamera()
    """,
    counted="new()",
)
class World(Group):
    __slots__ = ()


@m3g_class(
    "camera",
    plain="""
        void setGeneric(Transform)
        int getProjection(Transform?)
        int getProjection(float[]?)
    """,
    maths="""
        void setParallel(float, float, float, float)
        void setPerspective(float, float, float, float)
    """,
    counted="new()",
)
class Camera(Node):
    __slots__ = ()

    GENERIC, PARALLEL, PERSPECTIVE = range(48, 51)


@m3g_class(
    "light",
    plain="""
        void setMode(int)
        int getMode()
        void setIntensity(float)
        float getIntensity()
        void setColor(int)
        int getColor()
        void setSpotAngle(float)
        float getSpotAngle()
        void setSpotExponent(float)
        float getSpotExponent()
        void setAttenuation(float, float, float)
        float getConstantAttenuation()
        float getLinearAttenuation()
        float getQuadraticAttenuation()
    """,
    counted="new()",
)
class Light(Node):
    __slots__ = ()

    AMBIENT, DIRECTIONAL, OMNI, SPOT = range(128, 132)


@m3g_class(
    "sprite",
    plain="""
        boolean isScaled()
        void setAppearance(Appearance?)
        Appearance getAppearance()
        void setImage(Image2D)
        Image2D getImage()
        void setCrop(int, int, int, int)
        int getCropX()
        int getCropY()
        int getCropWidth()
        int getCropHeight()
    """,
    counted="new(boolean, Image2D, Appearance?)",
)
class Sprite3D(Node):
    __slots__ = ()


@m3g_class(
    "mesh",
    plain="""
        void setAppearance(int, Appearance?)
        Appearance getAppearance(int)
        IndexBuffer getIndexBuffer(int)
        VertexBuffer getVertexBuffer()
        int getSubmeshCount()
    """,
    counted="""
        new(VertexBuffer, IndexBuffer, Appearance?)
        new(VertexBuffer, IndexBuffer[], Appearance[]?)
    """,
)
class Mesh(Node):
    __slots__ = ()


@m3g_class(
    "morphing",
    plain="""
        VertexBuffer getMorphTarget(int)
        int getMorphTargetCount()
    """,
    counted="""
        new(VertexBuffer, VertexBuffer[], IndexBuffer, Appearance?)
        new(VertexBuffer, VertexBuffer[], IndexBuffer[], Appearance[]?)
        void setWeights(float[])
        void getWeights(float[])
    """,
)
class MorphingMesh(Mesh):
    __slots__ = ()


@m3g_class(
    "skinning",
    plain="Group getSkeleton()",
    counted="""
        new(VertexBuffer, IndexBuffer, Appearance?, Group)
        new(VertexBuffer, IndexBuffer[], Appearance[]?, Group)
        void addTransform(Node, int, int, int)
        void getBoneTransform(Node, Transform)
        int getBoneVertices(Node, int[]?, float[]?)
    """,
)
class SkinnedMesh(Mesh):
    __slots__ = ()


@m3g_class(
    "picking",
    plain="""
        new()
        Node getIntersected()
        void getRay(float[])
        float getDistance()
        int getSubmeshIndex()
        float getTextureS(int)
        float getTextureT(int)
        float getNormalX()
        float getNormalY()
        float getNormalZ()
    """,
)
class RayIntersection(Wrapper):
    __slots__ = ()

    instance_bytes = costs.RAY_INTERSECTION_BYTES
    host_instance_bytes = costs.HOST_BYTES_PER_RAY_INTERSECTION
