"""Snake's tiles, for cells of 4 (black on white), 8, 12 and 16 pixels."""

import numpy as np

from .logo import lettering, logos
from .pixels import Picture, blank, centred, frames, outlined, paste, rgba, sheet

LAWN = (0xBBDD66, 0xAAD066)
# A tail and a straight piece that lead up, a bend from up to right, a head whose neck
# leads up; then an apple, a beetle and a rock.
TINY = """
.kk. .kk. .kk. .kk. .kk. k..k kkkk
.kk. .kk. .kkk kkkk k..k .kk. k.kk
.k.. .kk. .kkk kkkk k..k .kk. kk.k
.... .kk. .... .kk. .kk. k..k kkkk
"""
# An apple, a golden beetle and a rock, before they are outlined.
THINGS = {
    8: """
...bg. y....y ..ss..
.rrbr. .yYYy. .sssS.
rwrrrR .cyyY. ssSSSd
rrrrrR yyyYYy sSSSdd
rrrrRR .yyYY. SSSddd
.RRRR. y.YY.y .dddd.
""",
    12: """
.....b.gl. ..b....b.. ...ssss...
.....bgg.. ...bBBb... ..swwssS..
.rrrbbrrr. b..BBBB..b .sswsssSS.
rrmrrrrrrR .bycyYyyb. .ssssSSSSd
rmwmrrrrrR ..cwyYyY.. sssSSSSdSd
rrmrrrrrrR bbycyYyYbb ssSSSSdSdd
rrrrrrrrRR ..yyyYyY.. sSSSSSSddd
rrrrrrrRRR .byyyYYYb. SSSSSSdddd
.rrrrRRRR. b.YYYOYY.b gSSddddddG
..RRR.RR.. ...YYOY... .gGdddddG.
""",
    16: """
.......b..ll.. ...b......b... ..............
.......b.lgg.. ....b....b.... .....sssss....
......bbgGG... .....BBBB..... ...sswwsssS...
..rrrrbRrrrr.. .b..BwBBwB..b. ..sswwsssSSS..
.rrrrrRRrrrrR. ..b.yyyYyy.b.. ..sssssSSSSSd.
rrmmrrrrrrrrRR ...ycwyYyyY... .ssssSSSSSdSd.
rmwwmrrrrrrrRR ..ycwcyYyyyY.. .sssSSSSSdSSdd
rmwmrrrrrrrrRR bbyycyyYyyyYbb sssSSSSSSdSddd
rrmrrrrrrrrrRR ..yyyyyYyyYY.. ssSSSdSSSSdddd
rrrrrrrrrrrRRR ..yyyyyYyyYY.. sSSSSSdSSddddd
.rrrrrrrrrRRR. .bYyyyyYyYYOb. SSSSSSSSdddddd
.RrrrrrrRRRRR. b..YYYYOYYO..b gSlSSddddddGdd
..RRRRRRRRRR.. ....YYYOOO.... ggggdddddGGGG.
...RRR..RRR... .............. .GGGddddddGG..
""",
}


def snake_pieces(cell: int) -> list[Picture]:
    """A tail, a straight piece, a bend and a head, each shaded by distance from its spine."""
    y, x = (np.mgrid[:cell, :cell] + 0.5) / cell  # 0 to 1 across the cell
    across, girth = abs(x - 0.5), 0.5 - 1 / cell if cell > 8 else 0.5
    skull = np.hypot(x - 0.5, (y - 0.46) * 0.98) - 0.5 + girth
    shapes = (
        (across + y**2 * girth * 0.8, y),
        (across, y),
        (abs(np.hypot(1 - x, y) - 0.5), np.arctan2(y, 1 - x) * 2 / np.pi),
        (np.where(y < 0.4, np.minimum(across, skull), skull), y * 0),
    )
    pieces = []
    for distance, along in shapes:
        piece = blank(cell, cell)
        for inset, colour in ((0, 0x182458), (1, 0x3458C8), (1 + cell / 8, 0x5088F4)):
            piece[distance < girth - inset / cell] = rgba(colour)
        diamond = distance + abs(along - 0.5) * 0.7
        piece[(diamond < 0.23) & (distance < girth - 1 / cell)] = rgba("y")
        pieces.append(piece)
    eye = cell // 4
    for left in (cell // 8 + (cell == 12), cell - cell // 8 - eye - (cell == 12)):
        top = cell * 3 // 8
        pieces[3][top : top + eye, left : left + eye] = rgba("w")
        pupil = left + (eye // 2 if left < cell // 2 else 0)
        pieces[3][top + eye // 2 : top + eye, pupil : pupil + (eye + 1) // 2] = rgba("k")
    pieces[3][-cell // 8 :, cell // 2 - 1 : cell // 2 + 1] = rgba("r")
    return pieces


def tiles(cell: int) -> Picture:
    """Tiles 1-15 join the sides in their bits (1 up, 2 right, 4 down, 8 left); then come
    four heads, three things and the two colours of the lawn."""
    if cell == 4:
        tail, straight, bend, head, *things = frames(TINY)
        lawn = [blank(4, 4, "w")] * 2
    else:
        tail, straight, bend, head = snake_pieces(cell)
        things = [centred(outlined(thing, "e"), cell, cell) for thing in frames(THINGS[cell])]
        lawn = [blank(cell, cell, colour) for colour in LAWN]
        lawn[1][cell // 2, cell // 4 : cell // 2 : 2] = rgba(0x99BB55)
    joins = [blank(cell, cell)] * 16
    for piece, sides in ((tail, 1), (straight, 5), (bend, 3)):
        for turns in range(4):
            joins[(sides << turns | sides >> 4 - turns) & 15] = np.rot90(piece, -turns)
    heads = [np.rot90(head, 2 - turns) for turns in range(4)]
    return sheet([*joins[1:], *heads, *things, *lawn])


def hedge() -> Picture:
    """Dark leaves, to fill the screen round the lawn."""
    (leaf,) = frames(
        """
        ..222.
        .22221
        222211
        22211.
        .111..
        """,
        {"1": 0x1A4834, "2": 0x245C3C},
    )
    picture = blank(32, 32, 0x14382C)
    for index in range(16):
        x, y = index % 4 * 8 + index // 4 % 2 * 4, index // 4 * 8 + index * 5 % 3
        picture = paste(picture, np.rot90(leaf, index * 7 // 3), x, y)
    return picture


def mono_logo() -> Picture:
    shape = lettering("SNAKE", 2)
    picture = blank(shape.shape[1], len(shape))
    picture[shape] = rgba("k")
    return picture


def pictures() -> dict[str, Picture]:
    art = {f"tiles{cell}": tiles(cell) for cell in (4, 8, 12, 16)}
    return art | {"hedge": hedge(), "logo1": mono_logo()} | logos("SNAKE", "cyyY", "O")
