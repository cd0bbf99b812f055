"""A file or folder, as an immutable value."""

from typing import NamedTuple

from midp.card import paths

BLOCK_BYTES = 32 << 10


def blocks_of(data: bytes) -> tuple[bytes, ...]:
    return tuple(data[at : at + BLOCK_BYTES] for at in range(0, len(data), BLOCK_BYTES))


class Entry(NamedTuple):
    """A file or folder. A change makes a new Entry, which shares the blocks that it did not touch.

    So a small write to a large file is quick, and adds little to a save state.
    """

    path: str  # in the case that it was made with
    is_folder: bool
    modified_ms: int
    blocks: tuple[bytes, ...] = ()
    """A file's bytes. Every block but the last has BLOCK_BYTES, and none is empty."""
    readable: bool = True
    writable: bool = True
    hidden: bool = False
    original: bool = False
    """It came with the card, and the game has not changed it."""

    @property
    def name(self) -> str:
        return paths.name_of(self.path)

    @property
    def size(self) -> int:
        return (len(self.blocks) - 1) * BLOCK_BYTES + len(self.blocks[-1]) if self.blocks else 0

    def read(self, offset: int = 0, count: int | None = None) -> bytes:
        """Up to `count` bytes from `offset`, or all that follow it. Neither may be negative."""
        first, start = divmod(offset, BLOCK_BYTES)
        end = start + (self.size if count is None else count)
        return b"".join(self.blocks[first : first + -(-end // BLOCK_BYTES)])[start:end]

    def blocks_after_write(self, offset: int, data: bytes) -> tuple[bytes, ...]:
        """The blocks with `data` written over them at `offset`, which is at most the size."""
        first, start = divmod(offset, BLOCK_BYTES)
        end = -(-(offset + len(data)) // BLOCK_BYTES)
        old = b"".join(self.blocks[first:end])
        new = blocks_of(old[:start] + data + old[start + len(data) :])
        return self.blocks[:first] + new + self.blocks[end:]

    def blocks_up_to(self, size: int) -> tuple[bytes, ...]:
        whole, rest = divmod(size, BLOCK_BYTES)
        return self.blocks[:whole] + blocks_of(self.read(size - rest, rest))
