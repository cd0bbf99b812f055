"""javax.wireless.messaging (JSR 120 and 205). With no network, no MessageConnection ever opens."""

from __future__ import annotations

from array import array
from typing import Any

from midp.errors import IllegalArgumentException
from midp.jvm.library.java.io.input import ByteArrayInputStream, InputStream, read_rest
from midp.jvm.library.java.members import java_getter
from midp.jvm.runtime.allocation import array_of
from midp.jvm.runtime.calls import charge_scan
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_exceptions, java_interface
from midp.jvm.runtime.objects import Object, String

_PACKAGE = "javax/wireless/messaging"
_STRINGS = ", ".join(["String!"] * 4)


def declare_messages(package: str, connection_methods: str, **constants: int | str) -> None:
    """Declare what Nokia's SMS API has too, given MessageConnection's other members."""
    message, connection = f"{package}/Message", f"{package}/MessageConnection"
    java_interface(message, "String getAddress()\nvoid setAddress(String)\nDate getTimestamp()")
    java_interface(
        f"{package}/TextMessage", "String getPayloadText()\nvoid setPayloadText(String)", message
    )
    java_interface(
        f"{package}/BinaryMessage", "byte[] getPayloadData()\nvoid setPayloadData(byte[])", message
    )
    java_interface(f"{package}/MessageListener", f"void notifyIncomingMessage({connection})")
    shared = f"""
        void send({message}) throws IOException
        {message} receive() throws IOException
    """
    java_interface(connection, shared + connection_methods, "Connection", **constants)


declare_messages(
    _PACKAGE,
    f"""
    {_PACKAGE}/Message newMessage(String)
    {_PACKAGE}/Message newMessage(String, String)
    void setMessageListener({_PACKAGE}/MessageListener) throws IOException
    int numberOfSegments({_PACKAGE}/Message)
    """,
    TEXT_MESSAGE="text",
    BINARY_MESSAGE="binary",
    MULTIPART_MESSAGE="multipart",
)
java_exceptions(_PACKAGE, "IOException", "SizeExceededException")
java_interface(
    f"{_PACKAGE}/MultipartMessage",
    """
    void addMessagePart(MessagePart) throws SizeExceededException
    boolean removeMessagePart(MessagePart)
    boolean removeMessagePartId(String)
    boolean removeMessagePartLocation(String)
    MessagePart getMessagePart(String)
    MessagePart[] getMessageParts()
    String getStartContentId()
    void setStartContentId(String)
    String getSubject()
    void setSubject(String)
    String getHeader(String)
    void setHeader(String, String)
    boolean addAddress(String, String)
    boolean removeAddress(String, String)
    void removeAddresses()
    void removeAddresses(String)
    String[] getAddresses(String)
    """,
    f"{_PACKAGE}/Message",
)


@java_class(f"{_PACKAGE}/MessagePart")
class MessagePart(Object):
    __slots__ = ("content", "content_id", "encoding", "location", "mime_type")

    @java(f"new(byte[]?, {_STRINGS}) throws SizeExceededException")
    def __init__(
        self,
        data: array[int] | bytes | None,
        mime_type: String | None,
        content_id: String | None,
        location: String | None,
        encoding: String | None,
    ) -> None:
        if mime_type is None or content_id is None:
            raise IllegalArgumentException("a part needs a MIME type and a content ID")
        if not all(charge_scan(each.text).isascii() for each in (content_id, location) if each):
            raise IllegalArgumentException("a content ID or location must be ASCII")
        content = bytes(data or b"")
        vm().allocate(len(content))
        self.content, self.mime_type, self.content_id = content, mime_type, content_id
        self.location, self.encoding = location, encoding

    @java(f"new(byte[]?, int, int, {_STRINGS}) throws SizeExceededException")
    def from_range(self, data: array[int] | None, offset: int, count: int, *names: Any) -> None:
        if offset < 0 or count < 0 or offset + count > len(data or b""):
            raise IllegalArgumentException(f"{count} bytes from {offset} leave the array")
        MessagePart.__init__(self, (data or b"")[offset : offset + count], *names)

    @java(f"new(InputStream?, {_STRINGS}) throws IOException")
    def from_stream(self, stream: InputStream | None, *names: Any) -> None:
        MessagePart.__init__(self, read_rest(stream) if stream else None, *names)

    def heap_bytes(self) -> int:
        return self.instance_bytes + len(getattr(self, "content", b""))

    get_content_id = java_getter("String getContentID()", "content_id")
    get_location = java_getter("String getContentLocation()", "location")
    get_mime_type = java_getter("String getMIMEType()", "mime_type")
    get_encoding = java_getter("String getEncoding()", "encoding")

    @java("int getLength()")
    def length(self) -> int:
        return len(self.content)

    @java("byte[] getContent()")
    def get_content(self) -> bytes:
        return self.content

    @java("InputStream getContentAsStream()")
    def open(self) -> Any:
        """The stream reads a copy on the heap, since it may outlive the part."""
        vm().allocate_instance(ByteArrayInputStream)
        stream: Any = ByteArrayInputStream(self.content)
        stream.buffer = array_of("[B", self.content)
        return stream
