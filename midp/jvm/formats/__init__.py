"""Parsers for jars, manifests and class files. They treat all input as untrusted, and run none."""
