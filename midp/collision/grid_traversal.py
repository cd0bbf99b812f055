"""Grid traversal: following a moving rectangle through a grid, one cell boundary at a time.

Only the cells that a leading edge newly enters are tested. So the seam between two floor tiles
never acts as a wall, no cell is skipped at any speed, and the cost grows with the cells passed.
"""

from typing import Any

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from midp.collision.lengths import Length
from midp.kernels.jit import kernel

Axis = tuple[Length, Length, Length, Length, Length, Length, Length, Length]
"""The move on one axis: (low, high, end_low, end_high, size, move, origin, cell).

These are the rectangle's two edges before the move and after it, its size, the distance that it
moves, and the grid's origin and cell size. The caller computes the edges, so that floats round here
exactly as they do there.
"""
CellValues = NDArray[np.int64]
CellRules = tuple[bool, CellValues, CellValues, NDArray[np.int32]]
"""Which cells block a move: (all_solid, solid, one_way, animated).

`solid` and `one_way` list cell values, and `solid` is ignored if `all_solid`. `animated` has the
tile that each animated tile shows.
"""


@register_jitable  # type: ignore[untyped-decorator]
def _mirrored(axis: Axis, count: int) -> Axis:
    """The axis, mirrored if necessary so that the move is not negative."""
    low, high, end_low, end_high, size, move, origin, cell = axis
    if move >= 0:
        return axis
    return -high, -low, -end_high, -end_low, size, -move, -(origin + count * cell), cell


@register_jitable  # type: ignore[untyped-decorator]
def _cell_range(
    low: Length, high: Length, origin: Length, cell: Length, count: int
) -> tuple[int, int]:
    """The first and last cell between two edges. If there are none, last is less than first."""
    first, last = (low - origin) // cell, (high - origin) // cell
    if origin + first * cell > low:  # a float subtraction rounded up onto a boundary
        first -= 1
    if origin + last * cell >= high:
        last -= 1
    return int(min(max(first, 0), count)), int(min(max(last, -1), count - 1))


@register_jitable  # type: ignore[untyped-decorator]
def _nearest(
    line: NDArray[Any], first: int, last: int, centre: float, rules: CellRules, landing: bool
) -> int:
    """Of the cells first..last in `line` that block the move, the one nearest `centre`; or -1.

    One-way cells block only if `landing`, which means that the rectangle is coming down on them.
    """
    all_solid, solid, one_way, animated = rules
    best = -1
    for i in range(first, last + 1):
        value = line[i]
        if value == 0 or (value < 0 and animated[-value] == 0):
            continue
        blocks = landing if value in one_way else all_solid or value in solid
        if blocks and (best < 0 or abs(i + 0.5 - centre) < abs(best + 0.5 - centre)):
            best = i
    return best


def traverse(
    cells: NDArray[Any], across: Axis, down: Axis, rules: CellRules, slide: bool
) -> tuple[bool, int, int, int, int]:
    """Find the cells that stop a move. `across` is the x axis, and `down` the y axis.

    Returns (stuck, column, row, column, row). The first pair is the cell that stops the move in x,
    and the second the cell that stops it in y. A pair is -1, -1 if there is no such cell.

    With `slide`, the move continues on one axis after the other is stopped. Without it, the
    traversal ends at the first blocking cell. If the rectangle starts in one, `stuck` is true and
    that cell is the first pair.
    """
    rows, columns = cells.shape
    step_x, step_y = -1 if across[5] < 0 else 1, -1 if down[5] < 0 else 1
    grid = cells[::step_y, ::step_x]
    left, right, end_left, end_right, w, dx, x0, cell_w = _mirrored(across, columns)
    top, bottom, end_top, end_bottom, h, dy, y0, cell_h = _mirrored(down, rows)
    back_column, column = _cell_range(left, right, x0, cell_w, columns)
    back_row, row = _cell_range(top, bottom, y0, cell_h, rows)
    last_back_column, last_column = _cell_range(end_left, end_right, x0, cell_w, columns)
    last_back_row, last_row = _cell_range(end_top, end_bottom, y0, cell_h, rows)
    # These are in cells, and are used only to choose among cells that are hit at the same moment.
    centre_x, drift_x = (left + w / 2 - x0) / cell_w, dx / cell_w
    centre_y, drift_y = (top + h / 2 - y0) / cell_h, dy / cell_h
    stuck, wall_column, wall_row, floor_column, floor_row = False, -1, -1, -1, -1

    if not slide:
        for inside in range(back_row, row + 1):
            found = _nearest(grid[inside], back_column, column, centre_x, rules, False)
            nearer = abs(inside + 0.5 - centre_y) < abs(wall_row + 0.5 - centre_y)
            if found >= 0 and (nearer or not stuck):
                stuck, wall_column, wall_row = True, found, inside

    while not stuck and (column < last_column or row < last_row):
        gap_x, gap_y = x0 + (column + 1) * cell_w - right, y0 + (row + 1) * cell_h - bottom
        # In a tie x goes first, so a rectangle that hits a corner exactly lands on top of it.
        if row >= last_row or (column < last_column and gap_x * dy <= gap_y * dx):
            while (
                back_row < last_back_row and (y0 + (back_row + 1) * cell_h - top) * dx <= gap_x * dy
            ):
                back_row += 1
            centre = centre_y + drift_y * gap_x / dx
            wall_row = _nearest(grid[:, column + 1], back_row, row, centre, rules, False)
            if wall_row < 0:
                column += 1
                continue
            wall_column, last_column = column + 1, column
            back_column = last_back_column = int(max(wall_column + -w // cell_w, 0))
            centre_x, drift_x = wall_column - w / 2 / cell_w, 0.0
        else:
            while (
                back_column < last_back_column
                and (x0 + (back_column + 1) * cell_w - left) * dy <= gap_y * dx
            ):
                back_column += 1
            centre = centre_x + drift_x * gap_y / dy
            floor_column = _nearest(grid[row + 1], back_column, column, centre, rules, step_y > 0)
            if floor_column < 0:
                row += 1
                continue
            floor_row, last_row = row + 1, row
            back_row = last_back_row = int(max(floor_row + -h // cell_h, 0))
            centre_y, drift_y = floor_row - h / 2 / cell_h, 0.0
        if not slide:
            break

    return (
        stuck,
        _unmirrored(wall_column, step_x, columns),
        _unmirrored(wall_row, step_y, rows),
        _unmirrored(floor_column, step_x, columns),
        _unmirrored(floor_row, step_y, rows),
    )


@register_jitable  # type: ignore[untyped-decorator]
def _unmirrored(index: int, step: int, count: int) -> int:
    return index if step > 0 or index < 0 else count - 1 - index


compiled_traverse = kernel(traverse)
"""Only for lengths that pass `fits_int64`. The uncompiled function takes ints of any size."""
