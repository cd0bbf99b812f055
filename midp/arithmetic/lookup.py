"""Finding a number system, by its name or from its numbers."""

import re

from midp.arithmetic.fixed import Fixed
from midp.arithmetic.fixed_system import OPTIONS, FixedSystem
from midp.arithmetic.floating import JAVA, Float32, FloatSystem
from midp.arithmetic.system import NumberSystem
from midp.errors import InputError, quoted, suggest

_FLOATS = ("float", "float32", JAVA)
_COMMON = ("q16.16", "q24.8", "q20.12", "q8.8", *_FLOATS)
_FORMAT = re.compile(r"q(\d{1,4})\.(\d{1,4})")
_MAX_BITS = 32


def number_system(spec: str | NumberSystem) -> NumberSystem:
    """The number system that `spec` names: "float", "float32", or "qM.N" and its options.

    M is the number of integer bits, sign included, and N the number of fraction bits; M + N is at
    most 32. The options, after commas and in any order, are `round`, `saturate`, `narrow` and
    `table256`, as in "q20.12,round"; docs/numbers.md explains them. A bad name is an InputError.
    "java" stands for a jar's own floats and doubles. A NumberSystem is returned as it is.
    """
    if isinstance(spec, NumberSystem):
        return spec._actual()
    if not isinstance(spec, str):
        raise TypeError(f'a number system is named by a string such as "q16.16", not {spec!r}')
    base, *options = spec.lower().replace(",", " ").split() or [""]
    if base in _FLOATS:
        if options:
            raise InputError(f"{base} takes no options: {quoted(options[0])} is for fixed point")
        return FloatSystem.named(base)
    match = _FORMAT.fullmatch(base)
    if not match:
        raise InputError(
            f"unknown number system {quoted(base)} (not qM.N or a float): {suggest(base, _COMMON)}"
        )
    m, n = map(int, match.groups())
    if m < 1:
        raise InputError(f"{base} has no room for a sign: in qM.N, M counts the sign bit")
    if m + n > _MAX_BITS:
        raise InputError(f"{base} needs {m + n} bits; in qM.N, M + N is at most {_MAX_BITS}")
    for option in options:
        if option not in OPTIONS:
            raise InputError(f"unknown number option {quoted(option)}: {suggest(option, OPTIONS)}")
    return FixedSystem.named(",".join([f"q{m}.{n}", *(o for o in OPTIONS if o in options)]))


def system_of(*values: object) -> NumberSystem | None:
    """The system that these numbers share, or None if all are ints or Fractions.

    Numbers that an operator would refuse to mix raise the same TypeError here.
    """
    for value in values:
        if isinstance(value, Fixed):
            system = value.system
            for other in values:
                if type(other) is not system.number and type(other) is not int:
                    system.ratio(other)
            return system
    if any(isinstance(value, Float32) for value in values):
        return FloatSystem.named("float32")
    if any(isinstance(value, float) for value in values):
        return FloatSystem.named("float")
    return None
