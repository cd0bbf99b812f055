"""What routines are built from: reading and writing memory, and CPython's C functions."""

import ctypes
from collections.abc import Callable

from midp.jvm.native.routines import function_pointer, primitive

_POINTER = "{r}.p = inttoptr i64 {0} to ptr"


def _load(width: str, extension: str) -> Callable[..., int]:
    loaded = f"{{r}}.n = load {width}, ptr {{r}}.p"
    return primitive(_POINTER, loaded, f"{{r}} = {extension} {width} {{r}}.n to i64")


load = primitive(_POINTER, "{r} = load i64, ptr {r}.p")
load32 = _load("i32", "sext")
load8 = _load("i8", "zext")
store = primitive(_POINTER, "store i64 {1}, ptr {r}.p")
store32 = primitive(_POINTER, "{r}.n = trunc i64 {1} to i32", "store i32 {r}.n, ptr {r}.p")
store8 = primitive(_POINTER, "{r}.n = trunc i64 {1} to i8", "store i8 {r}.n, ptr {r}.p")
move_bytes = primitive(
    _POINTER,
    "{r}.q = inttoptr i64 {1} to ptr",
    "call void @llvm.memmove.p0.p0.i64(ptr {r}.p, ptr {r}.q, i64 {2}, i1 0)",
)
"""(target, source, count). The two may overlap."""
scratch = primitive("{r}.p = alloca i64, i64 {0}", "{r} = ptrtoint ptr {r}.p to i64")
"""The address of so many words, which last until the routine returns."""

below = primitive("{r}.b = icmp ult i64 {0}, {1}", "{r} = zext i1 {r}.b to i64")
"""Whether `0 <= a < b`, for a `b` that is not negative."""
int32 = primitive("{r}.n = trunc i64 {0} to i32", "{r} = sext i32 {r}.n to i64")
float_to_double = primitive(
    *("{r}.n = trunc i64 {0} to i32", "{r}.f = bitcast i32 {r}.n to float"),
    *("{r}.d = fpext float {r}.f to double", "{r} = bitcast double {r}.d to i64"),
)
double_to_float = primitive(
    *("{r}.d = bitcast i64 {0} to double", "{r}.f = fptrunc double {r}.d to float"),
    *("{r}.n = bitcast float {r}.f to i32", "{r} = zext i32 {r}.n to i64"),
)
call_method = primitive(_POINTER, "{r} = call i64 {r}.p(i64 {1}, i64 {2})")
"""(address, run, top)"""


def _c_function(name: str, count: int, result: str = "i64") -> Callable[..., int]:
    """A function of CPython's that takes `count` pointers or integers."""
    address = ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value or 0
    arguments = ", ".join(f"i64 {{{index}}}" for index in range(count))
    call = f"call {result} {function_pointer(address)}({arguments})"
    if result == "i32":
        return primitive(f"{{r}}.n = {call}", "{r} = sext i32 {r}.n to i64")
    return primitive(call if result == "void" else f"{{r}} = {call}")


Py_DecRef = _c_function("Py_DecRef", 1, "void")
PyBytes_FromStringAndSize = _c_function("PyBytes_FromStringAndSize", 2)
PyDict_DelItem = _c_function("PyDict_DelItem", 2, "i32")
PyDict_GetItem = _c_function("PyDict_GetItem", 2)
PyDict_SetDefault = _c_function("PyDict_SetDefault", 3)
PyErr_Clear = _c_function("PyErr_Clear", 0, "void")
PyErr_Fetch = _c_function("PyErr_Fetch", 3, "void")
PyErr_NormalizeException = _c_function("PyErr_NormalizeException", 3, "void")
PyErr_Occurred = _c_function("PyErr_Occurred", 0)
PyErr_SetObject = _c_function("PyErr_SetObject", 2, "void")
PyException_SetTraceback = _c_function("PyException_SetTraceback", 2, "i32")
PyGC_Disable = _c_function("PyGC_Disable", 0, "i32")
PyGC_Enable = _c_function("PyGC_Enable", 0, "i32")
PyList_Append = _c_function("PyList_Append", 2, "i32")
PyList_SetSlice = _c_function("PyList_SetSlice", 4, "i32")
PyLong_AsLongLong = _c_function("PyLong_AsLongLong", 1)
PyLong_FromLongLong = _c_function("PyLong_FromLongLong", 1)
PyNumber_Negative = _c_function("PyNumber_Negative", 1)
PyObject_GetAttr = _c_function("PyObject_GetAttr", 2)
PyObject_GetItem = _c_function("PyObject_GetItem", 2)
PyObject_SetAttr = _c_function("PyObject_SetAttr", 3, "i32")
PyObject_Vectorcall = _c_function("PyObject_Vectorcall", 4)
PyObject_VectorcallMethod = _c_function("PyObject_VectorcallMethod", 4)
PySequence_Repeat = _c_function("PySequence_Repeat", 2)
PySet_Contains = _c_function("PySet_Contains", 2, "i32")
PyTuple_New = _c_function("PyTuple_New", 1)
PyType_GenericAlloc = _c_function("PyType_GenericAlloc", 2)
PyUnicode_Append = _c_function("PyUnicode_Append", 2, "void")
PyUnicode_Compare = _c_function("PyUnicode_Compare", 2, "i32")
PyUnicode_Concat = _c_function("PyUnicode_Concat", 2)
PyUnicode_Find = _c_function("PyUnicode_Find", 5)
PyUnicode_FromOrdinal = _c_function("PyUnicode_FromOrdinal", 1)
PyUnicode_FromStringAndSize = _c_function("PyUnicode_FromStringAndSize", 2)
PyUnicode_ReadChar = _c_function("PyUnicode_ReadChar", 2, "i32")
PyUnicode_Substring = _c_function("PyUnicode_Substring", 3)
PyUnicode_Tailmatch = _c_function("PyUnicode_Tailmatch", 5)
