"""Memory and work."""

import tracemalloc
import zlib

import pytest

from midp.errors import IOException, OutOfMemoryError
from midp.m3g import loader, work
from midp.m3g.image import Image2D
from midp.m3g.work import Step, Work
from tests.m3g.loader.loading import load, refusal
from tools.m3g_writer import M3GWriter, m3g_file, raw_section, section

MEGABYTE = 1 << 20


def peak_bytes(data, error):
    tracemalloc.start()
    try:
        with pytest.raises(error):
            load(data)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_objects_that_each_fit_are_added_up(file, small_heap):
    for _ in range(3):
        file.image(Image2D.RGBA, 256, 256)
    assert len(load(file)) == 3
    file.image(Image2D.RGBA, 256, 256)
    with pytest.raises(OutOfMemoryError, match="1,048,576 bytes"):
        load(file)


def test_the_total_is_over_all_files(file, small_heap):
    part = M3GWriter()
    part.material(parameters=[(1, bytes(600_000))])
    file.external("/part")
    assert load(file, {"/part": part})
    file.external("/part")
    with pytest.raises(OutOfMemoryError):
        load(file, {"/part": part})


@pytest.mark.parametrize("side", [5000, 2**31 - 1])
def test_an_unlimited_heap_has_limits_too(file, side):
    file.image(Image2D.ALPHA, side, side)
    assert peak_bytes(bytes(file), OutOfMemoryError) < MEGABYTE


@pytest.mark.parametrize(
    "add",
    [
        lambda file: file.image(Image2D.RGBA, 4096, 4096),
        lambda file: file.strips(bytes(600_000), [600_000], 1),
        lambda file: file.keyframes(
            [(0, bytes(1000))] * 300, 1, encoding=1, bias=bytes(1000), scale=bytes(1000)
        ),
    ],
)
def test_an_object_that_would_not_fit_is_not_made(file, small_heap, add):
    add(file)
    assert peak_bytes(bytes(file), OutOfMemoryError) < MEGABYTE // 4


@pytest.mark.parametrize(("stated", "error"), [(9, IOException), (20 * MEGABYTE, OutOfMemoryError)])
def test_decompression_is_bounded(small_heap, stated, error):
    data = m3g_file(raw_section(1, stated, zlib.compress(bytes(20 * MEGABYTE), 1)))
    assert peak_bytes(data, error) < 8 * MEGABYTE


def test_work_grows_with_the_file_but_not_with_what_follows_it(file):
    def counts(data):
        with Work() as counted:
            loader.load(data, None)
        return counted.counts

    file.material()
    before = counts(bytes(file))
    assert counts(bytes(file) + bytes(1000)) == before
    file.image(Image2D.LUMINANCE, 10, 100, bytes(1000))
    after = counts(bytes(file))
    assert after[Step.OBJECT] > before[Step.OBJECT]
    assert after[Step.BYTE] >= before[Step.BYTE] + 1000


def test_too_much_work_is_an_io_exception(monkeypatch):
    monkeypatch.setitem(work.MOST_IN_ONE_CALL, Step.OBJECT, 100)
    assert "too large for a phone" in refusal(m3g_file(*[section(b"")] * 100))
