"""Real J2ME games: a Java virtual machine in virtual time, and the phone's class library."""

from midp.jvm.backend import open_jar
from midp.jvm.check import check_jar

__all__ = ["check_jar", "open_jar"]
