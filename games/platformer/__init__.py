"""Foxtrot, a platform game."""
