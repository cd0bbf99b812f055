"""javax.microedition.pki. No secure connection is ever made, but games catch its exception."""

from typing import TYPE_CHECKING

from midp.jvm.library.java.members import java_getter
from midp.jvm.runtime.allocation import new_string
from midp.jvm.runtime.declare import Constant, java, java_class, java_interface
from midp.jvm.runtime.objects import LIBRARY, Object, String, Throwable

if TYPE_CHECKING:
    _IOException = Throwable
else:
    _IOException = LIBRARY["java/io/IOException"]

_PACKAGE = "javax/microedition/pki"

_CERTIFICATE = """
    String getSubject()
    String getIssuer()
    String getType()
    String getVersion()
    String getSigAlgName()
    String getSerialNumber()
    long getNotBefore()
    long getNotAfter()
"""
java_interface(f"{_PACKAGE}/Certificate", _CERTIFICATE)

_REASON_NAMES = """
    BAD_EXTENSIONS CERTIFICATE_CHAIN_TOO_LONG EXPIRED UNAUTHORIZED_INTERMEDIATE_CA MISSING_SIGNATURE
    NOT_YET_VALID SITENAME_MISMATCH UNRECOGNIZED_ISSUER UNSUPPORTED_SIGALG INAPPROPRIATE_KEY_USAGE
    BROKEN_CHAIN ROOT_CA_EXPIRED UNSUPPORTED_PUBLIC_KEY_TYPE VERIFICATION_FAILED
"""
_REASONS = dict(enumerate(_REASON_NAMES.split(), 1))
_Reasons = type("_Reasons", (), {name: Constant("byte", code) for code, name in _REASONS.items()})


@java_class(f"{_PACKAGE}/CertificateException", constants=_Reasons)
class CertificateException(_IOException):
    __slots__ = ("certificate", "reason")

    get_certificate = java_getter("Certificate getCertificate()", "certificate")
    get_reason = java_getter("byte getReason()", "reason")

    @java("new(String!, Certificate?, byte)")
    def __init__(self, message: String | None, certificate: Object | None, reason: int) -> None:
        Throwable.__init__(self, message)
        self.certificate, self.reason = certificate, reason

    @java("new(Certificate?, byte)")
    def from_reason(self, certificate: Object | None, reason: int) -> None:
        words = _REASONS.get(reason, "UNKNOWN_REASON").replace("_", " ").lower()
        CertificateException.__init__(self, new_string(words), certificate, reason)
