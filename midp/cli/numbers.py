"""`midp numbers`."""

from pathlib import Path

from midp.cli.console import print_json, print_line
from midp.cli.options import JSON, argument, option, takes


@takes(
    argument("system", str, "SYSTEM", "Such as q16.16 or q24.8,round,saturate."),
    option("out", list[Path], "FILE", "A .java class or a .h header to write. Repeatable.", ()),
    option("package", str, "NAME", "The package of the Java class."),
    JSON,
)
def numbers(system: str, out: list[Path], package: str | None, as_json: bool) -> None:
    """Describe a number system, or write it as Java or C that gives the same results.

    Example: midp numbers q16.16 --out Fixed.java --out fixed.h
    """
    from midp.arithmetic import number_system
    from midp.codegen import write_sources
    from midp.codegen.description import describe

    description = describe(number_system(system))
    if out or package is not None:
        write_sources(system, *out, package=package)
    if as_json:
        print_json(description.as_json() | {"files": list(map(str, out))})
    else:
        for line in [f"wrote {path}" for path in out] or description.lines():
            print_line(line)
