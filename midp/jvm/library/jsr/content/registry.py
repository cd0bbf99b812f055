"""Registry, which is empty and stays so, ActionNameMap, and the interfaces of handlers."""

from typing import NoReturn

from midp.errors import IllegalArgumentException, IllegalStateException
from midp.jvm.library.java.members import constant_method, java_getter
from midp.jvm.library.jsr.content.invocation import (
    PACKAGE,
    ContentHandlerException,
    Invocation,
    handler_error,
)
from midp.jvm.library.midp.lcdui.common import check_index
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import same_text
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.objects import Object, String, java_error, null_pointer
from midp.jvm.runtime.threads import VmThread

_ACTIONS = "edit execute install new open print save select send stop"
_THROWS = "throws IOException"

java_interface(
    f"{PACKAGE}/ContentHandler",
    "".join(
        f"String get{what}(int)\nint get{what}Count()\nboolean has{what}(String)\n"
        for what in ("Type", "Suffix", "Action")
    )
    + """
    ActionNameMap getActionNameMap()
    ActionNameMap getActionNameMap(String)
    ActionNameMap getActionNameMap(int)
    int getActionNameMapCount()
    String getID()
    String getAppName()
    String getVersion()
    String getAuthority()
    """,
    "",
    UNIVERSAL_TYPE="*",
    **{f"ACTION_{action.upper()}": action for action in _ACTIONS.split()},
)
java_interface(
    f"{PACKAGE}/ContentHandlerServer",
    """
    Invocation getRequest(boolean)
    void cancelGetRequest()
    boolean finish(Invocation, int)
    void setListener(RequestListener)
    String getAccessAllowed(int)
    int accessAllowedCount()
    boolean isAccessAllowed(String)
    """,
    "ContentHandler",
)
java_interface(f"{PACKAGE}/RequestListener", "void invocationRequestNotify(ContentHandlerServer)")
java_interface(f"{PACKAGE}/ResponseListener", "void invocationResponseNotify(Registry)")


def _no_handler() -> NoReturn:
    code = ContentHandlerException.NO_REGISTERED_HANDLER
    raise handler_error("the phone has no content handlers", code)


class _Registries(dict[str, "Registry"]):
    """The Registry of each MIDlet, by its class's name."""


@java_class(f"{PACKAGE}/Registry")
class Registry(Object):
    """`waiting` holds the threads that are blocked in `getResponse`."""

    __slots__ = ("class_name", "waiting")

    def __init__(self, class_name: str) -> None:
        self.class_name = class_name
        self.waiting: list[VmThread] = []

    @staticmethod
    @java("static Registry getRegistry(String)", work=costs.CLASS_FOR_NAME)
    def get(class_name: str) -> "Registry":
        if class_name.replace(".", "/") not in vm().program.jar.class_names:
            raise IllegalArgumentException("the name is not that of one of the game's classes")
        return vm().singleton(_Registries).setdefault(class_name, Registry(class_name))

    get_id = java_getter("String getID()", "class_name")
    list_nothing = constant_method(
        *(f"String[] get{what}()" for what in ("Types", "IDs", "Actions", "Suffixes")),
        *(f"ContentHandler[] for{what}(String)" for what in ("Type", "Action", "Suffix")),
        result=(),
    )
    for_id = constant_method("ContentHandler forID(String, boolean)")
    unregister = constant_method("boolean unregister(String)", result=False)
    ignore_listener = constant_method("void setListener(ResponseListener?)")

    @staticmethod
    @java("static ContentHandlerServer getServer(String) throws ContentHandlerException")
    def server(_class_name: str) -> Object:
        _no_handler()

    @java(
        "ContentHandlerServer register(String, String[]?, String[]?, String[]?, ActionNameMap[]?,"
        " String?, String[]?) throws ContentHandlerException, ClassNotFoundException"
    )
    def register(self, *_details: object) -> Object:
        raise java_error("java/lang/SecurityException", "the phone takes no content handlers")

    @java(
        f"ContentHandler[] findHandler(Invocation) {_THROWS}",
        f"boolean invoke(Invocation) {_THROWS}",
        f"boolean invoke(Invocation, Invocation?) {_THROWS}",
        work=costs.FAILED_CONNECTION,
    )
    def invoke(self, request: Invocation, _previous: Invocation | None = None) -> None:
        if not (request.handler or request.type or request.url or request.action):
            raise IllegalArgumentException("the invocation has no ID, type, URL or action")
        _no_handler()

    @java(f"boolean reinvoke(Invocation) {_THROWS}")
    def reinvoke(self, _request: Invocation) -> bool:
        raise IllegalStateException("the invocation is not ACTIVE")

    @java("Invocation getResponse(boolean)")
    def response(self, wait: bool) -> None:
        """No response ever comes, so a wait lasts until it is cancelled."""
        if wait:
            self.waiting.append(vm().scheduler.current)
            vm().scheduler.block()

    @java("void cancelGetResponse()")
    def cancel_response(self) -> None:
        while self.waiting:
            vm().scheduler.wake(self.waiting.pop(0))


def _paired(keys: list[String], values: list[String], key: str) -> String | None:
    vm().scheduler.spend(costs.ELEMENT_COMPARED * len(keys))
    pairs = zip(keys, values, strict=True)
    return next((value for each, value in pairs if same_text(each.text, key)), None)


@java_class(f"{PACKAGE}/ActionNameMap")
class ActionNameMap(Object):
    __slots__ = ("actions", "locale", "names")

    @java("new(String[], String[], String!)")
    def __init__(self, actions: list[String], names: list[String], locale: String | None) -> None:
        vm().scheduler.spend(costs.ELEMENT_COMPARED * (len(actions) + len(names)))
        texts = [(each or null_pointer()).text for each in (*actions, *names)]
        self.locale = locale or null_pointer()
        if not 0 < len(actions) == len(names) == len(set(texts[: len(actions)])) or not all(texts):
            raise IllegalArgumentException("each action must be distinct, not empty, and named")
        vm().allocate(costs.REFERENCE_BYTES * len(texts))
        self.actions, self.names = actions[:], names[:]

    def heap_bytes(self) -> int:
        lists = getattr(self, "actions", []), getattr(self, "names", [])
        return self.instance_bytes + costs.REFERENCE_BYTES * sum(map(len, lists))

    get_locale = java_getter("String getLocale()", "locale")

    @java("int size()")
    def size(self) -> int:
        return len(self.actions)

    @java("String getAction(int)")
    def action_at(self, index: int) -> String:
        return self.actions[check_index(index, self.size())]

    @java("String getActionName(int)")
    def name_at(self, index: int) -> String:
        return self.names[check_index(index, self.size())]

    @java("String getAction(String)")
    def action_named(self, name: str) -> String | None:
        return _paired(self.names, self.actions, name)

    @java("String getActionName(String)")
    def name_of(self, action: str) -> String | None:
        return _paired(self.actions, self.names, action)
