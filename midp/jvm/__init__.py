"""Real J2ME games: a Java virtual machine that runs in virtual time, and the class library.

Two terms are used throughout. *Work* is the unit of virtual time: one simple bytecode takes 1, and
a phone does its profile's `speed` units in a millisecond. *Fuel* is the work that the running
thread may still do before it must return to the scheduler; translated code counts it down.
"""

from midp.jvm.backend import open_jar
from midp.jvm.check import check_jar, describe_jar

__all__ = ["check_jar", "describe_jar", "open_jar"]
