"""The mole MIDlet's tiles and sprites, which go into its source folder."""

import numpy as np

from .pixels import Picture, blank, centred, frames, noise, outlined, paste, shaded, sheet

CELL = 16
FUR = {"f": 0x6A6488, "F": 0x484264, "n": 0xFF92C8}

MOLE = """
    ....yyyyy.....  ....yyyyy.....  ..............
    ...yyyyyyYw...  ...yyyyyyYw...  ..............
    ..YYYYYYYYww..  ..YYYYYYYYww..  ..............
    ..ffffffff....  ..ffffffff....  ..w....w...w..
    .ffffffwkff...  .ffffffwkff...  ..............
    .ffffffwkfffnn  .ffffffwkfffnn  ....yyyyyy....
    .fffffffffffnn  .fffffffffffnn  ...yyyyyyyY...
    ffffffffffF...  ffffffffffF...  ..YYYYYYYYYY..
    fffffssssF....  fffffssssFcc..  .fffwffffwfff.
    FfffsssccF....  FffffssssFcc..  ffffffnnffffff
    FFffsssccF....  FFffsssssF....  FfffffnnfffffF
    .FFFsssssF....  .FFFsssssF....  cFFFssssssFFFc
    ..FFFFFFF.....  ..FFFFFFF.....  ccFFFFFFFFFFcc
    ..ccc..ccc....  ....cccc......  ..............
"""
BEETLE = """
    ...........k.k  ............k.
    ...rrrrr....k.  ...rrrrr....kk
    ..rwwrrrr..dd.  ..rwwrrrr..dd.
    .rwrrrkrrrdwdd  .rwrrrkrrrdwdd
    .rrrrrrrrRdddd  .rrrrrrrrRdddd
    rrkrrrrkrRddd.  rrkrrrrkrRddd.
    RrrrrkrrRRdd..  RrrrrkrrRRdd..
    RRRRRRRRRR....  RRRRRRRRRR....
    .S..S..S......  ..S..S..S.....
    S..S..S.......  ...S..S..S....
"""
GEM = """
    ...tttttt...  ...twwttt..w
    ..twwttttT..  ..wwwwtttT..
    .twwttttTTT.  .wwwwtttTTT.
    tttttttTTTTT  twwttttTTTTT
    wwwtttttTTUU  wwwttttwTTUU
    .ttttttTTUU.  .tttttwwTUU.
    ..tttttTUU..  ..tttwwTUU..
    ...tttTUU...  ...twwTUU...
    ....ttTU....  w...ttTU....
    .....tU.....  .....tU.....
"""
DOOR = """
    ....SSSSSSSS....  ....SSSSSSSS....
    ..SSsSSsSSsSSS..  ..SSsSSsSSsSSS..
    .SsSBBBBBBBBSsS.  .SsSyyyyyyyySsS.
    .SSBbbBbbBbbBSS.  .SSyccccccccySS.
    SsBbbbBbbBbbbBsS  SsyccwwwwwwccysS
    SSBbbbBbbBbbbBSS  SSycwwwwwwwwcySS
    SSBddddddddddBSS  SSycwwwwwwwwcySS
    SsBbbbBbbBbbbBsS  SsycwwwwwwwwcysS
    SSBbbbBbbByybBSS  SSycwwwwwwwwcySS
    SSBbbbBbbBYYbBSS  SSycwwwwwwwwcySS
    SsBbbbBbbBbbbBsS  SsycwwwwwwwwcysS
    SSBddddddddddBSS  SSyclwwwwwwlcySS
    SSBbbbBbbBbbbBSS  SSylglwllwlglySS
    SsBbbbBbbBbbbBsS  SsggggggggggggsS
    SSBbbbBbbBbbbBSS  SSGgGggGGggGgGSS
    ddBBBBBBBBBBBBdd  ddGGGGGGGGGGGGdd
"""


def earth() -> Picture:
    grit = noise(CELL, CELL, 3) ** 3 / 255**3
    return shaded(grit * 2.4, [0x8A5234, 0x7A462E, 0xA86C42])


def tunnel() -> Picture:
    return shaded((noise(CELL, CELL, 5) > 235).astype(float), [0x2E1C22, 0x3E2628])


def wall() -> Picture:
    y, x = np.mgrid[:CELL, :CELL]
    x = (x + y // 8 * 8) % CELL
    level = 1.5 + noise(CELL, CELL, 7) / 700 + ((y % 8 == 0) | (x == 0))
    level[(y % 8 == 7) | (x == CELL - 1)] = 0
    return shaded(level, ["D", "d", 0x5A6284, "S"])


def rock() -> Picture:
    y, x = np.mgrid[:14, :14] - 6.5
    light = 3.6 - np.hypot(x + 2.5, y + 3) / 3.2 + noise(14, 14, 9) / 600
    picture = shaded(light, [0x5A5660, 0x88848A, 0xB4B0AC, 0xE0DCD0])
    picture[np.abs(x) ** 2.4 + np.abs(y) ** 2.4 > 7**2.4] = 0
    return outlined(picture)


def pictures() -> dict[str, Picture]:
    moles = [outlined(mole) for mole in frames(MOLE, FUR)]
    beetles = [paste(blank(CELL, CELL), outlined(beetle), 0, 4) for beetle in frames(BEETLE)]
    gem, glint = (centred(outlined(each), CELL, CELL) for each in frames(GEM))
    shut, opened = (paste(tunnel(), door, 0, 0) for door in frames(DOOR))
    boulder = paste(tunnel(), rock(), 0, 0)
    buried, glinting = (paste(earth(), each, 0, 0) for each in (gem, glint))
    tiles = sheet([earth(), wall(), boulder, buried, shut, opened, glinting, tunnel()])
    drawn = {"tiles": tiles, "walk": sheet(moles), "beetle": sheet(beetles)}
    drawn |= {"mole": moles[0], "gem": gem, "rock": rock()}
    return {f"src/{name}": picture for name, picture in drawn.items()}
