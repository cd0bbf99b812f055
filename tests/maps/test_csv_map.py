"""Maps from CSV files."""

import pytest

import midp
from tests.maps.samples import cells


def from_csv(folder, data, **options):
    (folder / "a.csv").write_bytes(data)
    return cells(midp.load_csv(folder / "a.csv", midp.Image.createImage(4, 1), 1, 1, **options))


@pytest.mark.parametrize(
    "data",
    [
        b"1,0,2\n0,0,4",
        b"1,0,2,\r\n0,0,4\r\n\r\n",
        b"0,-1,1\n-1,-1,3\n",
        "sep=;\n1;;2\n;;4,0\n".encode("utf-16"),
        b'# level one\n"1"\t"0"\t2.0\n\t\t4\n',
        b" 1 0  2\n 0 0  4\n",
    ],
)
def test_csv(tmp_path, data):
    assert from_csv(tmp_path, data) == [[1, 0, 2], [0, 0, 4]]


def test_a_tiled_export_with_no_empty_cell_needs_the_empty_argument(tmp_path):
    assert from_csv(tmp_path, b"0,1", empty=-1) == [[1, 2]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"1,2\n3\n", ":2: this row has 1 cells"),
        (b"1,2\n3,x\n", ":2: 'x' is not"),
        (b"#N/A,2\n", ":1: '#N/A' is not"),
        (b"1,5\n", ":1: tile 5 in column 2 is not in the image"),
        (b"1,-2147483647\n", "flipped"),
        (b"\n", "no tiles"),
    ],
)
def test_bad_csv(tmp_path, data, cause):
    with pytest.raises(midp.InputError, match=cause):
        from_csv(tmp_path, data)


@pytest.mark.parametrize(
    ("data", "expected", "left_out"),
    [
        (b"0,2,\n1,1,\n", [[0, 2], [1, 1]], "2x2, without the 1 blank column at"),
        (b"0,2\n1,1\n,\n,\n", [[0, 2], [1, 1]], "2x2, without the 2 blank rows at"),
        (b"1;;\n2; ;\n;;\n", [[1], [2]], "1x2, without the 1 blank row and 2 blank columns"),
        (b"1\t2\t\n\t\t\n", [[1, 2]], "2x1, without the 1 blank row and 1 blank column"),
        (b"1,2,,\n3,4,\n,\n", [[1, 2], [3, 4]], "2x2, without the 1 blank row and 1 blank column"),
        (b"-1,0,\n", [[0, 1]], "write -1 in blank cells"),
        (b"1,2,\n3,4\n\n", [[1, 2], [3, 4]], None),
        (b",,\n,1,\n,,\n,,0\n", [[0, 0, 0], [0, 1, 0], [0, 0, 0], [0, 0, 0]], None),
    ],
)
def test_a_map_ends_at_its_last_number(tmp_path, caplog, data, expected, left_out):
    assert from_csv(tmp_path, data) == expected
    assert len(caplog.messages) == bool(left_out)
    assert left_out is None or ("a.csv: the map is " in caplog.text and left_out in caplog.text)


def test_the_size_is_refused_before_any_cell_is_read(tmp_path):
    with pytest.raises(midp.InputError, match=r"a\.csv: 4097x4096 is over the limit"):
        from_csv(tmp_path, (b"," * 4096 + b"x\n") * 4096)
