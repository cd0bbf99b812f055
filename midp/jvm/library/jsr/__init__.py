"""Optional packages, each defined by a Java Specification Request."""
