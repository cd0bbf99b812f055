"""Loading a file, and the files to which it refers."""

import posixpath
import re
from collections.abc import Callable

from midp.errors import IOException, quoted
from midp.m3g.loader.budget import Budget
from midp.m3g.loader.images import is_image, load_image
from midp.m3g.loader.objects import read_object, type_name
from midp.m3g.loader.reader import ObjectReader, ObjectTable
from midp.m3g.loader.sections import IDENTIFIER, located, scene_chunks
from midp.m3g.object3d import Object3D
from midp.m3g.work import Step, count

MAX_NESTING = 16
MAX_NAME_BYTES = 1024

_EXTERNAL_REFERENCE = 255
_STEPS_PER_OBJECT = 10  # Parsing and making an object takes far longer than visiting one.
_SCHEME_AND_HOST = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:(//[^/]*)?")


def load(source: str | bytes, read: Callable[[str], bytes]) -> list[Object3D]:
    """The root objects of an .m3g file in the file's order, or the one Image2D of an image.

    `source` is a name, or bytes that start with the file. `read` returns a resource, given a path
    that starts with a slash or a URI that has a scheme, or else raises IOException.

    Raises IOException if a file is missing or damaged, or needs more work than one call may do, and
    OutOfMemoryError if the objects do not fit in the heap.
    """
    loading = _Loading(read)
    if isinstance(source, str):
        return loading.named(_resolved(source, "/"))
    with located("cannot load the data"):
        # The javadoc forbids relative names here. Starting them at the root does no harm.
        return loading.roots(source, "/")


class _Loading:
    """One call of `load`."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._read, self._budget = read, Budget()
        self._unfinished: list[str] = []

    def named(self, name: str) -> list[Object3D]:
        """Each reference to a file loads it afresh, since a node can have only one parent."""
        with located(f"cannot load {quoted(name)}"):
            if name in self._unfinished:
                raise IOException("the external references form a loop")
            if len(self._unfinished) == MAX_NESTING:
                raise IOException(f"files are nested more than {MAX_NESTING} deep")
            self._budget.add_file()
            self._unfinished.append(name)
            roots = self.roots(self._read(name), name)
            self._unfinished.pop()
            return roots

    def roots(self, data: bytes, name: str) -> list[Object3D]:
        if is_image(data):
            return [load_image(data, self._budget)]
        if not data.startswith(IDENTIFIER):
            raise IOException("it is not an M3G file or an image")
        table = ObjectTable()
        for object_type, body in scene_chunks(data, self._budget):
            is_external = object_type == _EXTERNAL_REFERENCE
            kind = "external reference" if is_external else type_name(object_type)
            with located(f"object {table.next_index} ({kind})"):
                count(Step.OBJECT, _STEPS_PER_OBJECT)
                if is_external:
                    table.append(self.named(_resolved(_uri(body), name))[0])
                else:
                    table.append(read_object(object_type, ObjectReader(body, table, self._budget)))
        if not (roots := table.roots()):
            raise IOException("it has no objects")
        return roots


def _uri(data: memoryview) -> str:
    if len(data) > MAX_NAME_BYTES:
        raise IOException(f"its name is longer than {MAX_NAME_BYTES} bytes")
    name, terminator, rest = bytes(data).partition(b"\0")
    if not terminator or rest:
        raise IOException("its name does not end where the object does")
    try:
        return name.decode()
    except UnicodeDecodeError:
        raise IOException("its name is not UTF-8") from None


def _resolved(name: str, base: str) -> str:
    """The absolute form of a name that was found in the file `base`."""
    if _split(name)[0]:
        return name
    origin, base_path = _split(base)
    # Exporters ran on Windows, and a jar's resources can be named with either slash.
    path = posixpath.join(posixpath.dirname(base_path), name.replace("\\", "/"))
    return origin + posixpath.normpath("/" + path.lstrip("/"))


def _split(uri: str) -> tuple[str, str]:
    """Its scheme and host, which may be empty, and the rest."""
    end = match.end() if (match := _SCHEME_AND_HOST.match(uri)) else 0
    return uri[:end], uri[end:]
