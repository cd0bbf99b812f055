"""The platformer's creatures and tiles. Its backdrops are in landscapes.py."""

import numpy as np

from .landscapes import landscapes
from .logo import logos
from .pixels import (
    Palette,
    Picture,
    blank,
    centred,
    draw,
    frames,
    noise,
    outlined,
    paste,
    rgba,
    sheet,
)

# Digits are the colours that change with the level: 1-4 earth, 5-7 what grows on it,
# 8 and 9 water. Each run goes from light to dark.
THEMES = (
    (0xC98A52, 0xA5673F, 0x7E4832, 0x3E2426, 0xBCEB6C, 0x66C247, 0x2E8446, 0x5CC4F2, 0x2F7FD8),
    (0x7C72A8, 0x5A5088, 0x413868, 0x17122A, 0xA4FFE4, 0x3CC8B4, 0x22808C, 0xFFB030, 0xE04A20),
    (0x8C9CC8, 0x6672A6, 0x4A5084, 0x1E1C3C, 0xFFFFFF, 0xDCEAFF, 0x9CB4E4, 0x7CE0F0, 0x3468B8),
)

FOX = """
...........B.....B..
...........BB...BB..
...........OmO.OmO..
...........OoooooO..
..........ooooooooo.
..........oookoookoo
..........oookoookoo
..........ccoooooccc
......ooooTccccckcc.
.....oooooTtccccc...
.....ooooooTtttt....
.....Oooooooocc.....
.....OOOccOOocc.....
"""
TAILS = """
.ww.... ....... .......
www.... ....... .......
wwco... ....... .......
wcooo.. .wcoo.. .......
.oooo.. wwcoooo ....ooo
.Ooooo. wwwoooo ..ooooo
..OOooo .wcOOOO .coooOO
...OOO. ....... wwcoOO.
....... ....... wwwO...
"""
LEGS = """
..OO.O..oO.O.. .OO.......ooB. ...OO...oO.... ....OO.oo..... .OO.......ooBB ..OO.....oo...
..BB.B..BB.B.. BB..........B. ..BB.....BB... .....BBBB..... BB............ ...BB.....BB..
"""
# Which tail and legs each frame has, and how far it is lifted: two of standing,
# four of running, then rising and falling.
POSES = ((0, 0, 0), (1, 0, 0), (1, 1, 1), (1, 2, 0), (0, 3, 0), (1, 2, 1), (2, 4, 1), (0, 5, 1))

BEETLE = """
....pppp...... ....pppp...... ..............
..ppmmpppp...c ..ppmmpppp...c ..............
.ppmwmpPppp..c .ppmwmpPppp..c ..............
.ppmmppPppP.cc .ppmmppPppP.cc ..............
ppPppppppPddc. ppPppppppPddc. ..............
ppPpppPppPdwwd ppPpppPppPdwwd ...pppppp.....
PppppPPpPPdwkd PppppPPpPPdwkd .ppmmpppppP..c
.PPPPPPPPDdddd .PPPPPPPPDdddd PppppPppPPdwdc
..d..d..d..... ...d..d..d.... .PPPPPPPPDddd.
.dd.dd.dd..... ...dd.dd.dd... dd..d..d..dd..
"""
WASP = """
...ww..ww..... .............. ..............
..wwsw.wsw.... .............. ..............
...wssswss.... .wwww..www.... ..............
....sss.s...D. wwssssswss..D. ..............
...yDyyDy.yyD. ...yDyyDy.yyD. ..............
..yyDyyDyyyww. ..yyDyyDyyyww. ..wws..sww....
.DyyDyyDyDywky .DyyDyyDyDywky ..yyDyyDyyyyy.
sDYYDYYDYDyyyy sDYYDYYDYDyyyy sDYYDYYDYDyDyy
..YYDYYDY.YYY. ..YYDYYDY.YYY. ..YYDYYDY.YYY.
....D..D...... ...D..D....... ..............
"""
SPARKLE = """
........... .....w..... .....y..... y....y....y
........... .....w..... .y...w...y. ...........
.....w..... ..y..w..y.. ..w.....w.. ...........
....www.... ...w...w... ........... ...........
...wwwww... ........... ........... ...........
..wwwwwww.. www..y..www yw.......wy y.........y
...wwwww... ........... ........... ...........
....www.... ...w...w... ........... ...........
.....w..... ..y..w..y.. ..w.....w.. ...........
........... .....w..... .y...w...y. ...........
........... .....w..... .....y..... y....y....y
"""
HEARTS = """
.rr...rr. .dd...dd.
rwmr.rrrr dDDd.dDDd
rmrrrrrrR dDDDdDDDd
rrrrrrrrR dDDDDDDDd
.rrrrrrR. .dDDDDDd.
..rrrrR.. ..dDDDd..
...rrR... ...dDd...
....R.... ....d....
"""
GEMS = """
..wyyyY.. ...wyY... ....w.... ...yyY...
.wwyyyYY. ..wwyYY.. ....w.... ..yywYY..
wwyyyyyYY ..wyyyY.. ...wyY... ..yywyY..
yyccccyYO ..yccYO.. ...ycO... ..YccyO..
yYyyyyYOO ..YyyYO.. ...YyO... ..YyyYO..
.yYyyYYO. ..YyyYO.. ...YyO... ..YyyYO..
..yYyYO.. ...YyO... ....Y.... ...YyO...
...yYO... ...YYO... ....Y.... ...YYO...
....O.... ....O.... ....O.... ....O....
"""
EARTH = """
2222222222222222 2222222222222222
2211122222222322 2222222222232222
2111132222222222 2232222222222222
2211332222112222 2222221111222222
2223322221113222 2222211111132222
2222222222332222 2222211111332222
2222222222222222 2222221113332222
2322221222222222 2222222333322222
2222222222222212 2222222222222212
2222222111222222 2122222222222222
2222221111322222 2222222222222222
2112222133322222 2222222222211222
2133222222222322 2223222222213322
2222222222222222 2222222222222222
2222232222122222 2222222122222222
2222222222222222 2222222222222222
"""
TURF = """
5555555555555555
5655565555655556
6666666566666666
6676666666766667
7737667776737673
3323773337323732
2222332223222322
"""
PLANK = """
BBBBBBBBBBBBBBBB
cccccccBcccccccB
CbCCCbCBCbCCCbCB
CCCCCCCBCCCCCCCB
bbbbbbbBbbbbbbbB
BBBBBBBBBBBBBBBB
..BbB......BbB..
...B........B...
"""
WAVE = """
..wwww..........
ww8888ww......ww
88888888wwwwww88
8888888888888888
8998888888899888
9999988899999998
9999999999999999
"""
SPIKES = """
..w....w....w.
..w....w....w.
.wsS..wsS..wsS
.wsS..wsS..wsS
.wsS..wsS..wsS
wssSdwssSdwssS
wssSdwssSdwssS
"""
MUSHROOM = """
....rrrrrr....
..rrwwrrrrrr..
.rrwwwwrrwwrr.
rrrrwwrrrwwrrR
rwwrrrrrrrrrRR
rwwrrrwwrrRRRR
.RRRRRRRRRRRR.
.....CCCC.....
.....cccC.....
....ccccCC....
"""
FLAGS = """
y.......... y..........
s.......... stttt......
s.......... sttttttt...
s.......... sttwwtttttt
s.......... sttwwttTTT.
s.......... sTTTTTT....
s.......... sTTT.......
sSS........ s..........
sSSS....... s..........
sSSd....... s..........
sSd........ s..........
sd......... s..........
s.......... s..........
d.......... d..........
"""
PLANTS = """
................ ................ ......5555......
................ ................ ....55566655....
................ ...m............ ...5566666665...
................ ..mym.......w... .55666656666755.
................ ...m.......wyw.. 5566666666675665
.....5.......... ...7........w... 5666566666766667
..5..6..5....5.. ...7.6......7... 6666666766666677
..6.56..6....6.5 .6.76.....6.7... 7666677776666777
...6767.7...67.6 ..67.......67... .77777777777777.
"""
DEN = """
..............................
.....................SSSS.....
.....................dSSd.....
..........55555555555dSSd.....
.......555556655555555655.....
.....55556666666566666666555..
....5566666666666666656666655.
...556666676667666676666666665
..5666676737673767737766676667
.56667737333733373333376737677
.66773333222BBBBBBBB2233733773
5673322222BBCCCCCCCCBB22322333
673222222BCCbbbbbbbbCCB2222223
73222222BCbbrrRrrRrrbbCB222223
32BBBB22BCbrrrRrrRrrrbCB221123
3BycyyB2CbrrrrRrrRrrrrbC211323
3ByyyYB2CbrrrrRrrRrrrrbC223323
3ByyYYB2CbrrrrRrrRrrrrbC222223
32BBBB22CbrrrrRrrRryyrbC222223
32222222CbrrrrRrrRrYYrbC222223
32211222CbrrrrRrrRrrrrbC212223
32113222CbrrrrRrrRrrrrbC222233
33233222CbRrrrRrrRrrrRbC222333
33333333CbRRRRRRRRRRRRbC333333
"""


def fox() -> Picture:
    tails, legs = frames(TAILS), frames(LEGS)
    poses = []
    for tail, leg, lift in POSES:
        pose = paste(blank(20, 16), tails[tail], 0, 4 - lift)
        pose = paste(paste(pose, draw(FOX), 0, 1 - lift), legs[leg], 3, 14 - lift)
        poses.append(outlined(pose))
    return sheet(poses)


def buried(colours: Palette) -> Palette:
    """Earth is a shade darker away from the open air."""
    darkest = (colours["3"] & 0xFEFEFE) // 2 + (colours["4"] & 0xFEFEFE) // 2
    return {"1": colours["2"], "2": colours["3"], "3": darkest}


def ground(colours: Palette, open_sides: int) -> Picture:
    """Earth with an edge on each open side: 1 above, 2 right, 4 below, 8 left."""
    tile = frames(EARTH, colours)[0]
    y = np.indices((16, 16))[0]
    depth = np.full((16, 16), 99)
    for turns in range(4):
        if open_sides >> turns & 1:
            depth = np.minimum(depth, np.rot90(y * 2 if turns else y, -turns))
    deep = depth + noise(8, 8, 1).repeat(2, 0).repeat(2, 1) // 50 > 13
    tile[deep] = frames(EARTH, buried(colours))[0][deep]
    if open_sides & 1:
        tile = paste(tile, draw(TURF, colours), 0, 1)
    for turns in range(4):  # the turned view puts each side in turn on top
        side = np.rot90(tile, turns)
        if open_sides >> turns & 1:
            if turns:
                earth = (side[1] == rgba(colours["2"])).all(axis=1)
                side[1, earth] = rgba(colours["1" if turns == 3 else "3"])
            side[0] = rgba(colours["4"])
    for turns in range(4):
        side = np.rot90(tile, turns)
        if open_sides >> turns & 1 and open_sides >> (turns + 1) % 4 & 1:
            side[0, -2:] = side[1, -1] = 0
            side[1, -2] = rgba(colours["4"])
    return tile


def standing(picture: Picture) -> Picture:
    """An outlined tile whose foot is on the ground."""
    return paste(blank(16, 16), outlined(picture), 7 - picture.shape[1] // 2, 15 - len(picture))


def tiles(colours: Palette) -> Picture:
    """In the order that games/platformer/level.py numbers them."""
    empty, deep = blank(16, 16), blank(16, 16, colours["9"])
    wave = paste(paste(empty, deep, 0, 10), draw(WAVE, colours), 0, 3)
    return sheet(
        [
            *(ground(colours, open_sides) for open_sides in range(16)),
            frames(EARTH, buried(colours))[1],
            paste(empty, draw(PLANK), 0, 0),
            *(centred(outlined(gem, "B"), 16, 16) for gem in frames(GEMS)),
            *(np.roll(wave, 4 * step, axis=1) for step in range(4)),
            deep,
            *(standing(prop) for prop in (draw(SPIKES), draw(MUSHROOM), *frames(FLAGS))),
            *(paste(empty, plant, 0, 7) for plant in frames(PLANTS, colours)),
        ]
    )


def pictures() -> dict[str, Picture]:
    full, lost = frames(HEARTS)
    icons = [full] * 3 + [lost] * 3 + frames(GEMS)[:1]
    art = {
        "fox": fox(),
        "beetle": sheet([outlined(frame) for frame in frames(BEETLE)]),
        "wasp": sheet([outlined(frame) for frame in frames(WASP)]),
        "sparkle": sheet(frames(SPARKLE)),
        "icons": sheet([centred(outlined(icon), 11, 11) for icon in icons]),
    }
    for level, theme in enumerate(THEMES, 1):
        colours = dict(zip("123456789", theme, strict=True))
        art[f"tiles{level}"] = tiles(colours)
        art[f"den{level}"] = outlined(draw(DEN, colours))[:-1]
    return art | landscapes() | logos("FOXTROT", "cyoo", "O")
