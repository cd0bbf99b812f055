"""Resolving the names of classes, fields and methods."""


class Unresolved(Exception):
    """A reference that throws when reached. Its arguments are the error's class and message."""
