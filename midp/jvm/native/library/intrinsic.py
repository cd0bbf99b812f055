"""How a library method gets a native version, its *intrinsic*.

    @intrinsic(Vector, "Object elementAt(int)")
    def _element_at(run, vector, index): ...

An intrinsic does the ordinary case, with exactly the effects and the charges of the Python method.
In any other case it returns MISS, before it has changed anything, and the Python method is called.
"""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from midp.jvm.analysis.stack_types import kind_of
from midp.jvm.formats.classfile import STATIC, MemberRef, split_descriptor
from midp.jvm.native.cpython import WORD
from midp.jvm.native.routines import Routine, inline
from midp.jvm.native.support.calls import call_python
from midp.jvm.native.support.objects import extends
from midp.jvm.native.support.primitives import load, load32
from midp.jvm.runtime.objects import Object
from midp.jvm.runtime.signatures import Signature

_Function = TypeVar("_Function", bound=Callable[..., Any])

MISS = -(1 << 63) + 1
INTRINSICS: dict[MemberRef, Routine] = {}
"""The routines that stand in for library methods."""


def intrinsic(cls: type[Object], *signatures: str) -> Callable[[_Function], _Function]:
    """The function takes the run, any receiver, and the arguments. Others may call it too.

    The receiver is an instance of `cls`, but its constructor may not have run.
    """

    def register(function: _Function) -> _Function:
        body = inline(function)
        scope = {"body": body, "cls": id(cls), "MISS": MISS, "call_python": call_python}
        scope |= {"extends": extends, "load": load, "load32": load32}
        for signature in map(Signature.parse, signatures):
            method = MemberRef(cls.java_name, signature.name, signature.descriptor)
            source = partial(_adapter, method.descriptor, bool(signature.flags & STATIC))
            INTRINSICS[method] = Routine(f"intrinsic{len(INTRINSICS)}", source, scope, False)
        return body

    return register


def _adapter(descriptor: str, is_static: bool) -> ast.FunctionDef:
    """A routine that is called as a method is, and passes its arguments on to `body`."""
    receiver = [] if is_static else [f"load(top + {WORD})"]
    arguments = [
        f"{'load32' if kind_of(parameter) in 'if' else 'load'}(top + {WORD * index})"
        for index, parameter in enumerate(split_descriptor(descriptor)[0], 2 + len(receiver))
    ]
    source = (
        "def adapter(run, top):\n"
        f" if {'True' if is_static else f'extends({receiver[0]}, cls)'}:\n"
        f"  result = body({', '.join(['run', *receiver, *arguments])})\n"
        "  if result != MISS: return result\n"
        " return call_python(run, top)"
    )
    return cast(ast.FunctionDef, ast.parse(source).body[0])
