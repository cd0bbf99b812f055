"""What the loader's tests share."""

import io
from array import array

import PIL.Image
import pytest

from midp.errors import IOException
from midp.m3g import loader
from midp.m3g.transform import Transform
from midp.m3g.work import Work

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]


def load(source, files=None):
    """`source` is a name among `files`, or bytes, or a writer."""

    def read(name):
        if name not in (files or {}):
            raise IOException(f"there is no {name}")
        return bytes(files[name])

    with Work():
        return loader.load(source if isinstance(source, str) else bytes(source), read)


def only(source, files=None):
    (root,) = load(source, files)
    return root


def refusal(source, files=None):
    with pytest.raises(IOException) as raised:
        load(source, files)
    return str(raised.value)


def floats(getter, length):
    out = array("f", [0] * length)
    getter(out)
    return list(out)


def matrix(getter):
    getter(transform := Transform())
    return floats(transform.get, 16)


def argb(image):
    return image.surface.pixels().ravel().tolist()


def image_file(mode, pixels, format="PNG", palette=None, **options):
    """An image of one row."""
    image = PIL.Image.new(mode, (len(pixels), 1))
    if palette:
        image.putpalette(palette)
    for x, pixel in enumerate(pixels):
        image.putpixel((x, 0), pixel)
    image.save(out := io.BytesIO(), format, **options)
    return out.getvalue()


def triangle(file):
    """The first arguments of a mesh."""
    return file.vertex_buffer(file.vertex_array(TRIANGLE)), [(file.strips(0, [3]), 0)]
