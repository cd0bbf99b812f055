import numpy as np
import PIL.Image
import pytest

import midp
from tests.maps.samples import TSX


@pytest.fixture
def folder(tmp_path):
    """Tiles 1 to 4 are greys of that value, with a margin and spacing of one black pixel."""
    art = np.zeros((7, 7), np.uint8)
    for tile in range(4):
        art[1 + tile // 2 * 3 :, 1 + tile % 2 * 3 :][:2, :2] = tile + 1
    (tmp_path / "sets").mkdir()
    PIL.Image.fromarray(art).save(tmp_path / "sets/art.png")
    (tmp_path / "sets/art.tsx").write_text(TSX)
    return tmp_path


@pytest.fixture
def load(folder):
    """Load a map from its text."""

    def load(text):
        path = folder / ("a.tmx" if text.startswith("<") else "a.tmj")
        path.write_text(text, "utf-8")
        return midp.load_tiled(path)

    return load
