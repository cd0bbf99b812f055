"""The back end for games written in Python."""
