"""A fixed-point system as source code, and writing it to files."""

import textwrap
from pathlib import Path

from midp.arithmetic import FixedSystem, NumberSystem, number_system
from midp.codegen import names
from midp.codegen.constants import conditions, constants
from midp.codegen.description import describe
from midp.codegen.template import render
from midp.errors import InputError, quoted
from midp.util.files import StrPath, write_atomic
from midp.util.ownership import SIGNATURE, check_writable


def java_source(system: str | NumberSystem, name: str = "Fixed", package: str | None = None) -> str:
    """The source of a CLDC 1.0 class whose static methods give `system`'s results bit for bit.

    `name` is the class's. A float system, or a name that Java does not allow, is an InputError.
    """
    fixed = _fixed_system(system)
    names.check_class_name(name)
    if package is not None:
        names.check_package(package)
    flags = conditions(fixed) | {"package": package is not None}
    values = _values(fixed, long_suffix="L") | {"name": name, "package": package or ""}
    # A call is slow on a phone, so use a cast where it does the same.
    values["fit"] = "(int) " if flags["wraps_as_int"] else "fit"
    return render("class.java.in", flags, values)


def c_source(system: str | NumberSystem, prefix: str = "fixed") -> str:
    """The source of a C99 header whose inline functions give `system`'s results bit for bit.

    Its names are like `fixed_mul` and `FIXED_ONE`. A float system, or a prefix that C or C++ does
    not allow, is an InputError.
    """
    fixed = _fixed_system(system)
    names.check_prefix(prefix)
    values = _values(fixed, long_suffix="") | {"p": prefix, "P": prefix.upper()}
    return render("header.h.in", conditions(fixed), values)


def write_sources(system: str | NumberSystem, *paths: StrPath, package: str | None = None) -> None:
    """Write `system` to each path, as `midp numbers --out` does: `.java` is Java, and `.h` is C.

    The file's stem names the class or is the prefix. If anything is wrong with a path, or it holds
    a file that midp did not write, this raises InputError before it writes any.
    """
    fixed = _fixed_system(system)
    sources = {path: _source(fixed, path, package) for path in map(Path, paths)}
    if package is not None and not any(path.suffix == ".java" for path in sources):
        raise InputError("a package is only for Java: add a .java file, or leave the package out")
    for path in sources:
        check_writable(path)
    for path, source in sources.items():
        write_atomic(path, source)


def _source(system: FixedSystem, path: Path, package: str | None) -> str:
    if path.suffix == ".java":
        return java_source(system, path.stem, package)
    if path.suffix == ".h":
        return c_source(system, path.stem)
    raise InputError(f"cannot tell the language of {quoted(path)}: end it in .java, or .h for C")


def _fixed_system(spec: str | NumberSystem) -> FixedSystem:
    system = number_system(spec)
    if not isinstance(system, FixedSystem):
        raise InputError(
            f"only fixed point can be written as code, and {system} is floating point: "
            "name a format such as q16.16"
        )
    return system


def _values(system: FixedSystem, long_suffix: str) -> dict[str, str]:
    """The placeholders that both languages have. A table's 64-bit entries get `long_suffix`."""
    values = {
        "signature": SIGNATURE.decode(),
        "system": system.name,
        "description": "\n".join(f" * {line}" for line in describe(system).lines()),
    }
    indent = " " * 8
    for name, value in constants(system).items():
        if isinstance(value, int):
            values[name] = str(value)
        else:
            suffix = "" if name == "sine_table" else long_suffix
            entries = ", ".join(f"{entry}{suffix}" for entry in value)
            values[name] = textwrap.fill(
                entries, 100, initial_indent=indent, subsequent_indent=indent
            )
    return values
