"""Object3D, Transformable and Transform."""

from typing import Any

from midp.errors import IllegalArgumentException
from midp.jvm.library.java.lang.boxes import boxed
from midp.jvm.library.java.util.collections import Hashtable
from midp.jvm.library.jsr.m3g.bridge import Wrapper, m3g_class, wrapper_of
from midp.jvm.library.jsr.m3g.charging import Counted
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import array_of
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java
from midp.jvm.runtime.objects import Object, java_error


@m3g_class(
    "object3d",
    abstract=True,
    plain="""
        void setUserID(int)
        int getUserID()
        AnimationTrack getAnimationTrack(int)
        int getAnimationTrackCount()
    """,
    counted="""
        int animate(int) = animation.animate
        void addAnimationTrack(AnimationTrack) = animation.add_track
        void removeAnimationTrack(AnimationTrack?) = animation.remove_track
        Object3D duplicate()
        Object3D find(int)
    """,
)
class Object3D(Wrapper):
    __slots__ = ()

    def attach(self, peer: Any) -> None:
        super().attach(peer)
        peer.owner = self

    @java("int getReferences(Object3D[]!)", work=costs.M3G_COUNTED_CALL)
    def get_references(self, out: Any) -> int:
        with Counted():
            peers = self.peer.references()
        if out is not None:
            if len(out.references) < len(peers):
                raise IllegalArgumentException(f"the array needs {len(peers)} elements")
            vm().scheduler.meter(costs.HOST_WORK_PER_M3G_REFERENCE * len(peers))
            for index, wrapper in enumerate(map(wrapper_of, peers)):
                if out.element not in wrapper.java_types:
                    raise java_error("java/lang/ArrayStoreException")
                out.references[index] = wrapper
        return len(peers)

    @java("void setUserObject(Object)", work=costs.M3G_PLAIN_CALL)
    def set_user_object(self, value: Object | None) -> None:
        self.peer.setUserObject(value)

    @java("Object getUserObject()", work=costs.M3G_PLAIN_CALL)
    def get_user_object(self) -> Any:
        """A file's user parameters become a Hashtable at the first call. Duplicates share it."""
        found = self.peer.getUserObject()
        if found is None or isinstance(found, Object):
            return found
        if found.owner is None:
            table = new_hashtable()
            for key, data in found.items():
                table.put(boxed("Integer", key), array_of("[B", data))
            found.owner = table
        return found.owner


def new_hashtable() -> Hashtable:
    vm().allocate_instance(Hashtable)
    return Hashtable()


@m3g_class(
    "transformable",
    abstract=True,
    plain="""
        void setScale(float, float, float)
        void scale(float, float, float)
        void getScale(float[])
        void setTranslation(float, float, float)
        void translate(float, float, float)
        void getTranslation(float[])
        void setTransform(Transform?)
        void getTransform(Transform)
    """,
    maths="""
        void setOrientation(float, float, float, float)
        void preRotate(float, float, float, float)
        void postRotate(float, float, float, float)
        void getOrientation(float[])
        void getCompositeTransform(Transform)
    """,
)
class Transformable(Object3D):
    __slots__ = ()


@m3g_class(
    "transform",
    plain="""
        new()
        new(Transform)
        void setIdentity()
        void set(Transform)
    """,
    maths="""
        void set(float[])
        void get(float[])
        void invert()
        void transpose()
        void postMultiply(Transform)
        void postScale(float, float, float)
        void postRotate(float, float, float, float)
        void postRotateQuat(float, float, float, float)
        void postTranslate(float, float, float)
    """,
    counted="""
        void transform(VertexArray, float[], boolean)
        void transform(float[])
    """,
)
class Transform(Wrapper):
    __slots__ = ()

    instance_bytes, host_instance_bytes = costs.TRANSFORM_BYTES, costs.HOST_BYTES_PER_TRANSFORM
