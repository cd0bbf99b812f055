"""The permission classes of CLDC 1.1.1. A game may read properties and manage threads, no more."""

from typing import Any

from midp.errors import IllegalArgumentException
from midp.jvm.formats.classfile import java_name
from midp.jvm.library.java.lang.strings import WHITESPACE, string_hash
from midp.jvm.library.java.members import constant_method, java_getter
from midp.jvm.library.java.util.collections import Vector, VectorEnumerator
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call, charge_scan, same_text, text_of
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import LIBRARY, Object, String, Throwable, Thrown, java_error

_PERMISSION = """
    boolean implies(Permission)
    boolean equals(Object)
    int hashCode()
    String getActions()
"""
_COLLECTION = "void add(Permission)\nboolean implies(Permission)\nEnumeration elements()"
_SecurityException: Any = LIBRARY["java/lang/SecurityException"]


@java_class("java/security/Permission", abstract=True, declares=_PERMISSION)
class Permission(Object):
    __slots__ = ("name",)

    get_name = java_getter("String getName()", "name")
    no_collection = constant_method("PermissionCollection newPermissionCollection()")

    @java("new(String!)")
    def __init__(self, name: Any) -> None:
        self.name = name

    @java("String toString()")
    def to_string(self) -> str:
        actions = call(self, "String getActions()")
        parts = java_name(self.java_name), text_of(self.name), actions and actions.text
        return "(" + " ".join(f'"{part}"' for part in parts if part) + ")"


@java_class("java/security/PermissionCollection", abstract=True, declares=_COLLECTION)
class PermissionCollection(Object):
    __slots__ = ("read_only",)

    is_read_only = java_getter("boolean isReadOnly()", "read_only")

    @java("new()")
    def __init__(self) -> None:
        self.read_only = False

    @java("void setReadOnly()")
    def set_read_only(self) -> None:
        self.read_only = True

    @java("String toString()")
    def to_string(self) -> str:
        text = f"{java_name(self.java_name)}@{call(self, 'int hashCode()') & 0xFFFF_FFFF:x} (\n"
        listed = call(self, "Enumeration elements()")
        while call(listed, "boolean hasMoreElements()"):
            text += f" {text_of(call(listed, 'Object nextElement()'))}\n"
            vm().heap.reserve(costs.CHAR_BYTES * len(charge_scan(text)))
        return text + ")\n"


@java_class("java/security/BasicPermission", abstract=True)
class BasicPermission(Permission):
    """`actions` is empty, except in a PropertyPermission."""

    __slots__ = ("actions",)

    @java("new(String!)", "new(String!, String?)")
    def __init__(self, name: Any, _actions: str | None = None) -> None:
        if not name.text:
            raise IllegalArgumentException("a permission's name is empty")
        self.name = name
        self.actions: tuple[str, ...] = ()

    def covers(self, other: Any) -> bool:
        """Whether `other` is of this class, and this name or wildcard includes its name."""
        if type(other) is not type(self):
            return False
        ours, theirs = charge_scan(self.name.text), other.name.text
        if ours == "*" or ours.endswith(".*"):
            return len(theirs) >= len(ours) and bool(theirs.startswith(ours[:-1]))
        return same_text(ours, theirs)

    @java("boolean implies(Permission?)")
    def implies(self, other: Any) -> bool:
        return self.covers(other) and set(other.actions) <= set(self.actions)

    @java("boolean equals(Object)")
    def equals(self, other: Any) -> bool:
        is_alike = type(other) is type(self) and other.actions == self.actions
        return is_alike and same_text(self.name.text, other.name.text)

    @java("int hashCode()")
    def hash_code(self) -> int:
        return string_hash(self.name.text)

    @java("String getActions()")
    def get_actions(self) -> str:
        return ",".join(self.actions)

    @java("PermissionCollection newPermissionCollection()")
    def new_collection(self) -> PermissionCollection:
        return BasicPermissionCollection(self.java_name)


@java_class("java/security/BasicPermissionCollection")
class BasicPermissionCollection(PermissionCollection):
    """Holds permissions of the class named `kind`."""

    __slots__ = ("kind", "permissions")

    def __init__(self, kind: str) -> None:
        super().__init__()
        vm().allocate_instance(BasicPermissionCollection)
        self.kind, self.permissions = kind, Vector()

    @java("void add(Permission)")
    def add(self, permission: Permission) -> None:
        if permission.java_name != self.kind:
            raise IllegalArgumentException(f"the collection is for {java_name(self.kind)}")
        if self.read_only:
            raise java_error("java/lang/SecurityException", "the collection is read-only")
        self.permissions.add_element(permission)

    @java("boolean implies(Permission?)")
    def implies(self, wanted: Any) -> bool:
        """Several permissions may each give some of the actions."""
        vm().scheduler.spend(costs.ELEMENT_COMPARED * self.permissions.size())
        covering = [each for each in self.permissions.items if each.covers(wanted)]
        granted = {action for each in covering for action in each.actions}
        return bool(covering) and set(wanted.actions) <= granted

    @java("Enumeration elements()")
    def elements(self) -> VectorEnumerator:
        return self.permissions.elements()


@java_class("java/lang/RuntimePermission")
class RuntimePermission(BasicPermission):
    __slots__ = ()

    @java("new(String!)", "new(String!, String?)")
    def __init__(self, name: Any, _actions: str | None = None) -> None:
        super().__init__(name)


@java_class("java/util/PropertyPermission")
class PropertyPermission(BasicPermission):
    __slots__ = ()

    @java("new(String!, String?)")
    def __init__(self, name: Any, actions: str | None) -> None:
        super().__init__(name)
        words = {word.strip(WHITESPACE) for word in (actions or "").lower().split(",")}
        if not words <= {"read", "write"}:
            raise IllegalArgumentException("the actions must be read, write or both")
        self.actions = tuple(sorted(words))


@java_class("java/security/AccessControlException")
class AccessControlException(_SecurityException):  # type: ignore[misc]
    __slots__ = ("permission",)

    get_permission = java_getter("Permission getPermission()", "permission")

    @java("new(String!)", "new(String!, Permission?)")
    def __init__(self, message: String | None, permission: Permission | None = None) -> None:
        Throwable.__init__(self, message)
        self.permission = permission


@java_class("java/security/AccessController")
class AccessController(Object):
    __slots__ = ()

    @staticmethod
    @java("static void checkPermission(Permission)")
    def check_permission(wanted: Permission) -> None:
        reads = isinstance(wanted, PropertyPermission) and wanted.actions == ("read",)
        manages = isinstance(wanted, RuntimePermission) and wanted.name.text == "modifyThread"
        if not (reads or manages):
            raise Thrown(AccessControlException(String("access denied"), wanted))
