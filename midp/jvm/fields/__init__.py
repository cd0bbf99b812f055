"""Listing, reading and setting a jar's values by path, without running any of its code."""

from midp.jvm.fields.listing import list_fields
from midp.jvm.fields.names import FieldNames
from midp.jvm.fields.path import FieldPath

__all__ = ["FieldNames", "FieldPath", "list_fields"]
