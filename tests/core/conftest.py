import shutil
from pathlib import Path

import pytest


@pytest.fixture
def drop(tmp_path):
    """A small game, in the test's own folder."""
    return Path(shutil.copy(Path(__file__).parent / "data/drop.py", tmp_path))
