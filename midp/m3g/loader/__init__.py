"""Loader: makes objects from .m3g files and from images.

    files                       `load`, and the references from one file to another
    sections                    an .m3g file's identifier, sections and header
    reader                      the format's data types
    objects                     the object types, and the data of their base classes
    components, geometry, keyframes, nodes      the data of each class
    images                      PNG and JPEG files
    budget                      how much one load may take

Objects are made through the same methods that a game calls, so a file can hold nothing that a game
could not have built. Whatever shows damage is an IOException. Harmless departures from the format
are accepted, and each is explained where it is read.
"""

from midp.m3g.loader.files import load
from midp.m3g.loader.objects import UserParameters

__all__ = ["UserParameters", "load"]
