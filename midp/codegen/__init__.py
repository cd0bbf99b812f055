"""`midp numbers`: a fixed-point system as a Java class or a C header, with the same results."""

from midp.codegen.sources import c_source, java_source, write_sources

__all__ = ["c_source", "java_source", "write_sources"]
