"""midp overwrites only its own files, which carry a signature near their start or their end."""

import os
from pathlib import Path

from midp.errors import InputError
from midp.util.files import existing_parent

SIGNATURE = b"Made by midp"


def is_ours(path: Path, signature: bytes = SIGNATURE) -> bool:
    try:
        with open(path, "rb") as file:
            head = file.read(1024)
            file.seek(max(file.seek(0, os.SEEK_END) - 1024, 0))
            return signature in head or signature in file.read()
    except OSError:
        return False


def check_writable(path: Path, signature: bytes = SIGNATURE) -> None:
    """Raise InputError now, before any work, if `path` is someone else's or cannot be written."""
    if os.path.exists(path):
        if not (path.is_file() and (path.stat().st_size == 0 or is_ours(path, signature))):
            raise InputError(f"{path} exists and is not midp's output: move it, or name another")
    else:
        folder = existing_parent(path)
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise InputError(f"cannot write {path}: {folder} is not a folder that can be written")
