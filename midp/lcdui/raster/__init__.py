"""Pixels: the surface behind an Image, and the kernels that draw on it."""
