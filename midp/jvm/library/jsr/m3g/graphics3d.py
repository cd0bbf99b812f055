"""Graphics3D."""

from midp.errors import IllegalArgumentException
from midp.jvm.library.java.lang.boxes import boxed
from midp.jvm.library.java.util.collections import Hashtable
from midp.jvm.library.jsr.m3g.base import new_hashtable
from midp.jvm.library.jsr.m3g.bridge import Wrapper, m3g_class
from midp.jvm.library.jsr.m3g.charging import Counted
from midp.jvm.library.jsr.m3g.images import Image2D
from midp.jvm.library.midp.lcdui.graphics import Graphics
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import new_string
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java
from midp.jvm.runtime.objects import Object, null_pointer


@m3g_class(
    "graphics3d",
    plain="""
        int getHints()
        boolean isDepthBufferEnabled()
        void setViewport(int, int, int, int)
        int getViewportX()
        int getViewportY()
        int getViewportWidth()
        int getViewportHeight()
        void setDepthRange(float, float)
        float getDepthRangeNear()
        float getDepthRangeFar()
        Camera getCamera(Transform?)
        int getLightCount()
        Light getLight(int, Transform?)
    """,
    counted="""
        void clear(Background?)
        void render(World)
        void render(Node, Transform?)
        void render(VertexBuffer, IndexBuffer, Appearance, Transform?)
        void render(VertexBuffer, IndexBuffer, Appearance, Transform?, int)
        void setCamera(Camera?, Transform?)
        int addLight(Light, Transform?)
        void setLight(int, Light?, Transform?)
        void resetLights()
    """,
)
class Graphics3D(Wrapper):
    __slots__ = ("target",)

    ANTIALIAS, DITHER, TRUE_COLOR, OVERWRITE = 2, 4, 8, 16

    def __init__(self) -> None:
        from midp.m3g.graphics3d import Graphics3D as Peer

        vm().allocate_instance(Graphics3D)
        self.peer = Peer()
        self.target: Object | None = None

    @staticmethod
    @java("static Graphics3D getInstance()", work=costs.M3G_PLAIN_CALL)
    def get_instance() -> "Graphics3D":
        return vm().singleton(Graphics3D)

    @java("void bindTarget(Object)", "void bindTarget(Object, boolean, int)", work=costs.M3G_BIND)
    def bind_target(self, target: Object | None, has_depth: bool = True, hints: int = 0) -> None:
        target = target or null_pointer()
        if not isinstance(target, Graphics | Image2D):
            raise IllegalArgumentException("the target must be a Graphics or an Image2D")
        with Counted():
            self.peer.bindTarget(target.peer, bool(has_depth), hints)
            self.target = target

    @java("void releaseTarget()", work=costs.M3G_COUNTED_CALL)
    def release_target(self) -> None:
        with Counted():
            self.peer.releaseTarget()
            self.target = None

    @java("Object getTarget()", work=costs.M3G_PLAIN_CALL)
    def get_target(self) -> Object | None:
        return self.target

    @staticmethod
    @java("static Hashtable getProperties()", work=costs.M3G_GET_PROPERTIES)
    def get_properties() -> Hashtable:
        from midp.m3g.limits import PROPERTIES

        table = new_hashtable()
        for name, value in PROPERTIES.items():
            kind = "Boolean" if isinstance(value, bool) else "Integer"
            table.put(new_string(name), boxed(kind, int(value)))
        return table
