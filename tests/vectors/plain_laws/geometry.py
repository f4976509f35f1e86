"""The cube: cells, frames, lines of movement and layer turns. A cell is its index."""

from itertools import product

SIDES = (1, 2, 3, 4, 5, 6)
CELLS = range(512)


def cell_at(x, y, z):
    return x + 8 * y + 64 * z


def xyz(cell):
    return cell % 8, cell // 8 % 8, cell // 64


def frame_cell(side, u, v, w):
    """The cell that a side calls (u, v, w)."""
    table = {
        1: (u, v, w),
        2: (7 - w, 7 - u, 7 - v),
        3: (v, w, u),
        4: (7 - u, 7 - v, 7 - w),
        5: (w, u, v),
        6: (7 - v, 7 - w, 7 - u),
    }
    return cell_at(*table[side])


# FRAME[side][cell] is the cell's (u, v, w).
FRAME = {s: {frame_cell(s, *uvw): uvw for uvw in product(range(8), repeat=3)} for s in SIDES}
CORE = {cell_at(*point) for point in product(range(2, 6), repeat=3)}
HOME_FACE = {s: [cell for cell in CELLS if FRAME[s][cell][2] == 0] for s in SIDES}

HOME_ROWS = {2: "PQKP", 3: "PNNP", 4: "PRRP", 5: "PBBP"}


def home_pattern(side, w):
    """The (cell, letter) pairs of a side's pattern at distance w, in slot order."""
    return [
        (frame_cell(side, u, v, w), HOME_ROWS[v][u - 2]) for v in range(2, 6) for u in range(2, 6)
    ]


HOME_SLOTS = {side: home_pattern(side, 0) for side in SIDES}
TARGETS = {side: home_pattern(side, 2) for side in SIDES}


def ray(cell, step):
    """The cells reached by repeating a step, nearest first."""
    cells = []
    point = xyz(cell)
    while True:
        point = [a + b for a, b in zip(point, step, strict=True)]
        if min(point) < 0 or max(point) > 7:
            return cells
        cells.append(cell_at(*point))


DIRECTIONS = [step for step in product((-1, 0, 1), repeat=3) if any(step)]
LEAPS = [step for step in product(range(-2, 3), repeat=3) if sorted(map(abs, step)) == [0, 1, 2]]

ROOK_RAYS = [[ray(c, step) for step in DIRECTIONS if step.count(0) == 2] for c in CELLS]
BISHOP_RAYS = [[ray(c, step) for step in DIRECTIONS if step.count(0) < 2] for c in CELLS]
QUEEN_RAYS = [ROOK_RAYS[c] + BISHOP_RAYS[c] for c in CELLS]
KING_STEPS = [[line[0] for line in QUEEN_RAYS[c] if line] for c in CELLS]
KNIGHT_LEAPS = [[to for step in LEAPS for to in ray(c, step)[:1]] for c in CELLS]


def pawn_capture_cells(side, cell):
    u, v, w = FRAME[side][cell]
    return [
        frame_cell(side, u + du, v + dv, w + 1)
        for du, dv in product((-1, 0, 1), repeat=2)
        if (du or dv) and 0 <= u + du <= 7 and 0 <= v + dv <= 7 and w < 7
    ]


PAWN_CAPTURES = {side: [pawn_capture_cells(side, cell) for cell in CELLS] for side in SIDES}


def turned(cell, axis, layer, quarters):
    """Where a cell goes when a layer (0..7) makes that many `+` quarter turns."""
    x, y, z = xyz(cell)
    if {"X": x, "Y": y, "Z": z}[axis] != layer:
        return cell
    for _ in range(quarters):
        if axis == "X":
            y, z = 7 - z, y
        elif axis == "Y":
            z, x = 7 - x, z
        else:
            x, y = 7 - y, x
    return cell_at(x, y, z)
