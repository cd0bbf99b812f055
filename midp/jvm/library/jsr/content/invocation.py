"""Invocation, a request to a content handler, and the exception that says why none can take it."""

from typing import Any

from midp.errors import IllegalArgumentException
from midp.jvm.library.java.members import constant_method, java_getter
from midp.jvm.library.midp.connections import throw_no_network
from midp.jvm.library.midp.lcdui.common import java_setter
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import new_array
from midp.jvm.runtime.calls import charge_scan
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import (
    LIBRARY,
    Array,
    Object,
    String,
    Throwable,
    Thrown,
    null_pointer,
)

PACKAGE = "javax/microedition/content"
_IOException: Any = LIBRARY["java/io/IOException"]


@java_class(f"{PACKAGE}/ContentHandlerException")
class ContentHandlerException(_IOException):  # type: ignore[misc]
    __slots__ = ("code",)

    NO_REGISTERED_HANDLER, TYPE_UNKNOWN, AMBIGUOUS = 1, 2, 3

    @java("new(String!, int)")
    def __init__(self, reason: String | None, code: int) -> None:
        if not self.NO_REGISTERED_HANDLER <= code <= self.AMBIGUOUS:
            raise IllegalArgumentException(f"{code} is not an error code")
        Throwable.__init__(self, reason)
        self.code = code

    get_code = java_getter("int getErrorCode()", "code")


def handler_error(reason: str, code: int) -> Thrown:
    return Thrown(ContentHandlerException(String(reason), code))


@java_class(f"{PACKAGE}/Invocation")
class Invocation(Object):
    """No handler ever takes one, so its status is always INIT."""

    __slots__ = ("action", "arguments", "data", "handler", "needs_response", "type", "url")

    INIT, ACTIVE, WAITING, HOLD, OK, CANCELLED, ERROR, INITIATED = range(1, 9)

    @java(
        *("new()", "new(String!)", "new(String!, String!)", "new(String!, String!, String!)"),
        "new(String!, String!, String!, boolean, String!)",
    )
    def __init__(
        self,
        url: String | None = None,
        type: String | None = None,
        handler: String | None = None,
        needs_response: bool = True,
        action: String | None = None,
    ) -> None:
        self.url, self.type, self.handler = url, type, handler
        self.needs_response, self.action = needs_response, action
        self.set_arguments(None)
        self.set_data(None)

    get_url = java_getter("String getURL()", "url")
    set_url = java_setter("void setURL(String!)", "url")
    get_type = java_getter("String getType()", "type")
    set_type = java_setter("void setType(String!)", "type")
    get_handler = java_getter("String getID()", "handler")
    set_handler = java_setter("void setID(String!)", "handler")
    get_action = java_getter("String getAction()", "action")
    set_action = java_setter("void setAction(String!)", "action")
    get_needs_response = java_getter("boolean getResponseRequired()", "needs_response")
    set_needs_response = java_setter("void setResponseRequired(boolean)", "needs_response")
    get_arguments = java_getter("String[] getArgs()", "arguments")
    get_data = java_getter("byte[] getData()", "data")
    status = constant_method("int getStatus()", result=INIT)
    only_once_invoked = constant_method(
        *(f"String getInvoking{what}()" for what in ("Authority", "ID", "AppName")),
        "Invocation getPrevious()",
    )
    set_credentials = constant_method("void setCredentials(String?, char[]?)")

    @java("void setArgs(String[]!)")
    def set_arguments(self, arguments: Array | None) -> None:
        self.arguments = arguments or new_array("[Ljava/lang/String;", 0)

    @java("void setData(byte[]!)")
    def set_data(self, data: Array | None) -> None:
        self.data = data or new_array("[B", 0)

    @java("String findType() throws IOException")
    def find_type(self) -> String:
        if self.type is None:
            raise handler_error("the type is unknown", ContentHandlerException.TYPE_UNKNOWN)
        return self.type

    @java("Connection open(boolean) throws IOException", work=costs.FAILED_CONNECTION)
    def open(self, _timeouts: bool) -> Object:
        if ":" not in charge_scan((self.url or null_pointer()).text):
            raise IllegalArgumentException("the address names no protocol")
        throw_no_network()
