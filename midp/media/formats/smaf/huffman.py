"""The Huffman code of a compressed sequence: a tree, and then the codes, high bit first."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

_BITS = [tuple(byte >> shift & 1 for shift in range(7, -1, -1)) for byte in range(256)]
_LEAVES = 256
"""A node is a byte's value, or this plus the number of a branch. There are fewer branches."""
MAX_TREE_BYTES = 10 * _LEAVES // 8


def expand(data: memoryview, size: int) -> bytes:
    """The first `size` bytes, or as many as there are."""
    bits = chain.from_iterable(map(_BITS.__getitem__, data))
    branches, out, node = _read_tree(bits), bytearray(), 0
    for bit in bits if branches and size else ():
        child = branches[node][bit]
        if child >= _LEAVES:
            node = child - _LEAVES
            continue
        out.append(child)
        node = 0
        if len(out) == size:
            break
    return bytes(out)


def _read_tree(bits: Iterator[int]) -> list[list[int]]:
    """Each branch's two children, with the root first. A damaged tree has no branches.

    The nodes come in preorder: a 1 is a branch, and a 0 is followed by a leaf's eight bits.
    """
    branches: list[list[int]] = []
    unfinished: list[list[int]] = [[-1]]  # The root's parent lacks only the root.
    with suppress(StopIteration):
        while unfinished and len(branches) < _LEAVES:
            parent, is_branch = unfinished[-1], next(bits)
            if is_branch:
                parent.append(_LEAVES + len(branches))
            else:
                parent.append(sum(bit << 7 - place for place, bit in enumerate(islice(bits, 8))))
            if len(parent) == 2:
                unfinished.pop()
            if is_branch:
                branches.append([])
                unfinished.append(branches[-1])
    return [] if unfinished else branches
