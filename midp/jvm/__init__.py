"""Real J2ME games: a Java virtual machine in virtual time, and the phone's class library."""

from midp.jvm.check import check_jar
from midp.jvm.machine import open_jar

__all__ = ["check_jar", "open_jar"]
