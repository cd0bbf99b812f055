"""Vector, Stack, Hashtable and Enumeration."""

from midp.jvm.library.java.util.collections.enumeration import VectorEnumerator
from midp.jvm.library.java.util.collections.hashtable import Hashtable
from midp.jvm.library.java.util.collections.vector import Stack, Vector

__all__ = ["Hashtable", "Stack", "Vector", "VectorEnumerator"]
