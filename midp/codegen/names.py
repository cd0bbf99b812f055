"""Checks of the names that a user gives. They are the only user's text in a generated file."""

import re

from midp.errors import InputError, quoted

_JAVA_KEYWORDS = """
    _ abstract assert boolean break byte case catch char class const continue default do double
    else enum extends false final finally float for goto if implements import instanceof int
    interface long native new null package private protected public return short static strictfp
    super switch synchronized this throw throws transient true try void volatile while
"""
_JAVA_TYPE_KEYWORDS = "permits record sealed var yield"
"""Later versions of Java allow these in a package's name, but not as a class's."""
_C_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not
    not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires
    restrict return short signed sizeof static static_assert static_cast struct switch template
    this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned
    using virtual void volatile wchar_t while xor xor_eq
"""
"""Those of C and of C++."""
_C_LIBRARY_PREFIX = re.compile(
    r"U?INT((_LEAST|_FAST)?(8|16|32|64)|MAX|PTR)?|[SUW]?CHAR|U?SHRT|U?L?LONG|L?DBL|FLT"
    r"|PTRDIFF|SIG_ATOMIC|S?SIZE|WINT|RAND|M|STDINT|ASSERT"
)
"""Prefixes for which the C library has a macro that the header would define, such as INT32_MAX,
and the headers that it includes."""

_JAVA_NAME = re.compile(r"[A-Za-z_$][A-Za-z0-9_$]*")
_C_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*")


def check_class_name(name: str) -> None:
    if not _JAVA_NAME.fullmatch(name):
        problem = "use ASCII letters, digits and _, with no digit first"
    elif name in (_JAVA_KEYWORDS + _JAVA_TYPE_KEYWORDS).split():
        problem = "it is a keyword; choose another"
    elif name == "ArithmeticException":
        problem = "the class throws Java's exception of that name; choose another"
    else:
        return
    raise InputError(f"{quoted(name)} cannot name a Java class: {problem}, as in Fixed.java")


def check_package(package: str) -> None:
    parts = package.split(".")
    keywords = [part for part in parts if part in _JAVA_KEYWORDS.split()]
    if not all(map(_JAVA_NAME.fullmatch, parts)):
        problem = "use ASCII identifiers with dots between them"
    elif keywords:
        problem = f"{keywords[0]} is a keyword; choose another"
    elif parts[0] == "java":
        problem = "only the Java library may use java.*; choose another"
    else:
        return
    raise InputError(f"{quoted(package)} cannot name a Java package: {problem}, as in com.example")


def check_prefix(prefix: str) -> None:
    if not _C_NAME.fullmatch(prefix):
        problem = "use ASCII letters and digits, with a letter first and single _ between words"
    elif prefix in _C_KEYWORDS.split():
        problem = "it is a keyword of C or C++; choose another"
    elif _C_LIBRARY_PREFIX.fullmatch(prefix.upper()):
        problem = "its names would clash with the C library's; choose another"
    else:
        return
    raise InputError(f"{quoted(prefix)} cannot be a C prefix: {problem}, as in fixed.h")
