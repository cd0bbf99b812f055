"""The art of Swarm. Ships are drawn facing up and up-left; the game turns them from there."""

import numpy as np

from .logo import logos
from .pixels import (
    Picture,
    blank,
    centred,
    draw,
    frames,
    mirrored,
    noise,
    outlined,
    paste,
    rgba,
    shaded,
    sheet,
)

# For each ship: the left half facing up, and the lower half facing up and left.
FIGHTER = """
.......w ...............
.......w .w.............
......sw .ww............
......sw ..sww..........
......St ..sstt.........
.r...sSt ...SStT........
.s...sST ...sssSw.......
.s..swsS ....swsss......
.S.swwss ....swwsSS.....
.Sswwuss ..r.swuusdd....
.swwuuSs ...swwuS..yy...
swuuS.dS ....swu....oo..
sSS....y ....swu.....O..
r......o .....sS........
.......O ......r........
"""
MOTH = """
...m.... ...............
....m... ...............
.....m.P ...............
......yp ...P...........
ppp...Pp mmmyp..........
pmmpp.Pp ...Ppp.........
pmwmppPm ....PPm........
.pmmpPPp ..pppPPp.......
.PppPP.p .pmmppP.p......
..PP.pPm .pmwmpP.Pm.....
....pmPp .pmmpP.pmPp....
...pmp.P .pppP..pmp.P...
...pP... .pPP...pp......
...P.... .......P.......
........ ...............
"""
HORNET = """
....l... ...............
...lg... ...............
..lgG... ...............
..lG.... ...............
.lgG...Y .l..Y..........
.lgG..ry .lg.ry.........
.lggG.Yy .lG..Yy........
.GlggGGD .lgG..GD.......
..GGggYy .lggGGgYy......
....GGDD ..lgggGGDD.....
......Yy ...GllG.YYy....
......DD ....GG....DD...
.......y ............y..
.......w .............w.
........ ...............
"""
# A quarter of the hive, whose middle is at the bottom right.
HIVE = """
..........cCC......
........ccCCb......
.......cCCb........
......cCCb.........
......cCb..........
.....cCCb..........
.....cCCb......BBBB
.....cCCCb..BBBbCCC
.....bCCCCbBbCCCbbb
......bCCCCbCYYbByy
.......bbCCbYyyYbYY
........BbbCbYYbCbb
........BbCCCbbCBBB
.......BbCYYbCBBRRR
.......BCYyyYBRRrrr
.......BCbYYbBRrroo
......BbCCbbBRrrooy
......BCbYbCBRrooyw
......BCByYbBRroyww
"""
QUEEN = """
..................mm........
...................Mm.......
pp..................Mm....cC
pmpp.................M...cCC
pmmmppp..............MM.cCbb
PpmwmmmppP............PPPppp
.PpmwwmmmppPP........PppmMpp
.PpmmmMMmmpppPP.....PppmMMyy
..PpmMyyMmmppppPP...PppMMyww
..PpmMyyMmpppPpppP..PpppMMyy
...PpmMMmpppppPPppPPDPpppMMM
....PpmmppPPPpppPPpPDDPPpppp
.....PPpppppPPPPppPDdSDDPPPP
...c...PPPPppppPPPDdSsSdDDDD
..cC.......PPPPPDDdSsSdBRRRR
..cC....pppppPPPDdSsSdBRrrrr
.cCb..ppmmmpppppDdSSdBRrrooo
.cCb.pmmwmmppPPPDdSSdBRrooyy
.cCbpmmMMmppPP.DDdSSdBRroyww
.cCCbpMyMppP..DdDdSSdBRrooyy
..cCCbpMpPP..DSdDDdSdBRrrooo
..bCCCbPP...DSdD.DdSSdBRrrrr
...bCCCCb..DSdD...DdSSdBRRRR
....bbCCCbDSdD....DDddddDDDD
......bbbbSdD....DSdDYYyyyyy
.........DSd....DSd.DDDDDDDD
.........sd....DSd..YYyyyccc
.........s.....Sd...OYYyyyyy
.........w.....sd....DDDDDDD
...............s.....OYYyycc
...............w......OYYyyy
.......................DDDDD
........................OYyy
.........................OYy
..........................Ss
...........................s
...........................w
"""
BULLETS = """
..T.. .MMM. .OOO.
.TtT. MmwmM OywyO
TtwtT MwwwM OwwwO
.TtT. MmwmM OywyO
..T.. .MMM. .OOO.
"""
# Pointers to a hive that is off the screen, facing up and up-left.
POINTERS = """
...y... yyyyyy.
..yyy.. yyyyY..
.yyyyy. yyyY...
yyyYyyy yyY....
YY...YY yY.....
....... y......
....... .......
"""
SHIELDS = """
wttttT ddddDD
tttttT dDDDDD
ttwttT dDDDDD
tttttT dDDDDD
.tttT. .dDDD.
..TT.. ..DD..
"""


def ship(text: str) -> Picture:
    straight, slanted = frames(text)
    slanted = paste(slanted.transpose(1, 0, 2), slanted, 0, 0)
    return sheet([outlined(mirrored(straight)), outlined(slanted)])


def with_flash(picture: Picture) -> Picture:
    """The picture, then the same shape lit up by a hit."""
    lit = picture.copy()
    lit[..., :3] = lit[..., :3] // 2 + 127
    return sheet([picture, lit])


def hive() -> Picture:
    picture = paste(blank(37, 37), draw(HIVE), 0, 0)
    for _ in range(3):
        picture = paste(np.rot90(picture), picture, 0, 0)
    return outlined(picture)


def rock(seed: int) -> Picture:
    y, x = np.mgrid[-13:14, -13:14]
    angle = np.arctan2(y, x)
    edge = 10 + 2 * np.sin(2 * angle + seed) + 1.3 * np.sin(3 * angle + seed * 2)
    edge += 0.7 * np.sin(7 * angle)
    level = 1 + np.hypot(x + 2, y + 2) / edge * 2 - 1.2 + noise(27, 27, seed) / 500
    for crater_x, crater_y, radius in ((-3, -3, 3.2), (4, 3, 2.3), (-3, 5, 1.5)):
        level += (np.hypot(x - crater_x, y - crater_y) < radius) * 1.3
    picture = shaded(level, (0xA89C9C, 0x7C7080, 0x564C64, 0x38324C))
    picture[np.hypot(x, y) > edge] = 0
    return outlined(picture)


def blast(age: int) -> Picture:
    """A ball of fire that swells, cools and burns out from the middle."""
    y, x = np.mgrid[-13:14, -13:14]
    distance = np.hypot(x, y) + np.sin(np.arctan2(y, x) * 7) * age / 4 + noise(27, 27, age) / 160
    outer, inner = (6, 9, 11, 12, 13, 13)[age], (0, 0, 3, 7, 10, 12)[age]
    picture = shaded(distance / outer * 2 + age * 0.5 - 0.7, "wyorR")
    picture[(distance > outer) | (distance < inner)] = 0
    return picture


def nebula() -> Picture:
    """Space, 160 pixels square, repeating both ways."""
    y, x = np.mgrid[:160, :160] * np.pi / 80
    gas = np.sin(x + y + np.sin(2 * y)) + np.sin(2 * x - y + 1.5 * np.sin(x)) * 0.6
    gas += np.sin(5 * x + 2 * np.sin(3 * y)) * 0.2 + np.sin(7 * y + 2 * np.sin(4 * x)) * 0.15
    picture = shaded(gas + 1, (0x0A0A1E, 0x0E0E2A, 0x161438, 0x201844))
    chance, kind = noise(160, 160, 3), noise(160, 160, 4)
    for limit, colour in ((200, 0x404878), (70, 0x7884B8), (16, 0xDCE4FF)):
        picture[(chance == 0) & (kind < limit)] = rgba(colour)
    return picture


def planet() -> Picture:
    y, x = np.mgrid[-24:25, -44:45]
    level = np.hypot(x + 9, y + 9) / 10 + np.sin((y + x / 4) / 1.7) * 0.35 - 0.3
    picture = shaded(level, (0x3C7890, 0x2C5878, 0x203C60, 0x162448))
    globe = np.hypot(x, y) < 23
    picture[~globe] = 0
    ring = np.hypot(x / 43, (y + x / 4) / 9)
    picture[(abs(ring - 0.86) < 0.13) & ~(globe & (y + x / 4 < 0))] = rgba(0x54588C)
    return picture


def pictures() -> dict[str, Picture]:
    up, down = (outlined(shield) for shield in frames(SHIELDS))
    return {
        "shields": sheet([up] * 5 + [down] * 5),
        "fighter": ship(FIGHTER),
        "moth": ship(MOTH),
        "hornet": ship(HORNET),
        "hive": with_flash(hive()),
        "queen": with_flash(outlined(mirrored(draw(QUEEN)))),
        "rocks": sheet([rock(seed) for seed in (1, 3)]),
        "bullets": sheet(frames(BULLETS)),
        "blast": sheet([blast(age) for age in range(6)]),
        "pointer": sheet([centred(outlined(each), 9, 9) for each in frames(POINTERS)]),
        "nebula": nebula(),
        "planet": planet(),
    } | logos("SWARM", "wmmM", "P")
