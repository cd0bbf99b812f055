"""Listing, reading and setting a Python game's values by path."""

from midp.emulator.python.fields.access import MissingName, list_fields, read_field, write_field

__all__ = ["MissingName", "list_fields", "read_field", "write_field"]
