import pytest

from midp.phone import current
from midp.phone.heap import UnlimitedHeap
from tools.m3g_writer import M3GWriter


@pytest.fixture
def file():
    return M3GWriter()


@pytest.fixture
def small_heap(monkeypatch):
    """Like a jar's heap while it loads: it has a capacity, but sees none of the new objects."""
    heap = UnlimitedHeap()
    heap.capacity = 1 << 20
    monkeypatch.setattr(current(), "heap", heap)
