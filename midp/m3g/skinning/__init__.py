"""Skeletal animation.

mesh        SkinnedMesh, as a game sets it up
weights     which bones move each vertex, and how much
posing      the kernel that moves the vertices
"""

from midp.m3g.skinning.mesh import SkinnedMesh

__all__ = ["SkinnedMesh"]
