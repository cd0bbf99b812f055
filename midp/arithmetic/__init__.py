"""The arithmetic of a phone without an FPU: Java's ints, its Random, and fixed point."""

from midp.arithmetic.fixed import Fixed
from midp.arithmetic.fixed_system import FixedSystem
from midp.arithmetic.floating import FloatSystem
from midp.arithmetic.integers import i32, i64, idiv, irem, ishl, ishr, iushr
from midp.arithmetic.java_random import Random
from midp.arithmetic.lookup import number_system, system_of
from midp.arithmetic.proxy import num
from midp.arithmetic.system import NumberSystem

__all__ = [
    "Fixed",
    "FixedSystem",
    "FloatSystem",
    "NumberSystem",
    "Random",
    "i32",
    "i64",
    "idiv",
    "irem",
    "ishl",
    "ishr",
    "iushr",
    "num",
    "number_system",
    "system_of",
]
