"""The platformer's backdrops: for each level a far and a near strip that repeat sideways."""

import numpy as np
from numpy.typing import NDArray

from .pixels import Picture, blank, noise, paste, rgba, shaded

FAR_WIDTH, FAR_HEIGHT = 192, 160
NEAR_WIDTH, NEAR_HEIGHT = 128, 64
Peaks = tuple[tuple[int, int], ...]


def sky(ramp: tuple[int, ...], stars: bool = False) -> Picture:
    y = np.indices((FAR_HEIGHT, FAR_WIDTH))[0]
    picture = shaded(y * len(ramp) / 135, ramp)
    if stars:
        rare = (noise(FAR_WIDTH, FAR_HEIGHT, 1) == 0) & (y < 70)
        picture[rare] = rgba(0xE8DCFF)
    return picture


def mountains(
    picture: Picture, peaks: Peaks, lit: int, shadow: int, snow: int = 0, slope: float = 1
) -> None:
    """Paint peaks lit from the left, with ragged edges and `snow` rows of snow."""
    height, width = picture.shape[:2]
    y, x = np.mgrid[:height, :width]
    for seed, (peak_x, peak_y) in enumerate(peaks):
        across = (x - peak_x + width // 2) % width - width // 2
        rough: NDArray[np.int64] = noise(width, height, seed)
        down = y - peak_y
        body = down >= abs(across) * slope + rough[0, x // 3] // 100
        dark = across > down // 5 + rough[y // 3, 0] // 64 - 2
        cap = down < snow + rough[1, x // 2] // 40 if snow else np.zeros_like(body)
        for part, colour in ((~dark, lit), (dark, shadow), (cap, 0xF4F4FF), (cap & dark, 0xC4CCF0)):
            picture[body & part] = rgba(colour)


def puffs(width: int, height: int, circles: list[tuple[int, int, int]], *ramp: int) -> Picture:
    """Overlapping balls (x, y, radius), lit from above: clouds and treetops."""
    picture = blank(width, height)
    y, x = np.mgrid[:height, :width]
    for centre_x, centre_y, radius in circles:
        across = (x - centre_x + width // 2) % width - width // 2
        body = across**2 + (y - centre_y) ** 2 < radius**2
        light = np.hypot(across + radius / 3, y - centre_y + radius / 2) / radius
        picture[body] = shaded(light * 2 - 1.2, ramp)[body]
    return picture


def cloud(*ramp: int) -> Picture:
    return puffs(52, 17, [(22, 10, 10), (33, 12, 8), (11, 15, 7), (42, 17, 7)], *ramp)


def meadow() -> tuple[Picture, Picture]:
    far = sky((0x4C9CF0, 0x62B0F4, 0x7CC4F8, 0x9CD8FA, 0xC4ECFC))
    white = cloud(0xFFFFFF, 0xD8ECFC)
    far = paste(paste(far, white, 14, 14), white[:, ::-1], 116, 40)
    mountains(far, ((48, 58), (150, 72), (104, 84)), 0x94B4E4, 0x7898D4, snow=12)
    hills = [(20, 160, 52), (90, 176, 60), (150, 166, 52)]
    far = paste(far, puffs(FAR_WIDTH, FAR_HEIGHT, hills, 0x8CCCB0, 0x7CBCAC), 0, 0)
    crowns = [(14, 20, 16), (44, 26, 14), (74, 16, 15), (104, 24, 17)]
    crowns += [
        (x + dx, y + dy, 6) for x, y, _ in crowns for dx, dy in ((-10, -6), (2, -10), (11, 0))
    ]
    crowns += [(x, 38 + x % 5 * 2, 15) for x in range(4, 128, 21)]
    near = puffs(NEAR_WIDTH, NEAR_HEIGHT, crowns, 0x62B084, 0x4C987C, 0x408470)
    near = paste(near, puffs(128, 24, [(x, 14, 13) for x in range(8, 128, 16)], 0x387468), 0, 46)
    near[56:] = rgba(0x387468)
    return far, near


def cavern() -> tuple[Picture, Picture]:
    far = sky((0x120E24, 0x18142E, 0x1E1A3A, 0x242448, 0x283456))
    mountains(far, ((20, 60), (70, 84), (118, 48), (164, 76)), 0x303C64, 0x242C50, slope=4)
    mountains(far[::-1], ((44, 80), (92, 104), (142, 92), (184, 112)), 0x120E24, 0x120E24, slope=4)
    glints = (noise(FAR_WIDTH, FAR_HEIGHT, 5) == 0) & (noise(FAR_WIDTH, FAR_HEIGHT, 6) < 90)
    far[glints] = rgba(0x48A8B8)
    near = blank(NEAR_WIDTH, NEAR_HEIGHT)
    mountains(near, ((36, 20), (43, 28), (98, 24), (92, 32)), 0x8A54B8, 0x5C3890, slope=3)
    mountains(near, ((12, 2), (66, 12), (116, 20)), 0x282248, 0x1C1836, slope=3)
    mountains(near, tuple((x, 42) for x in range(0, 128, 16)), 0x1C1836, 0x1C1836)
    return far, near


def summit() -> tuple[Picture, Picture]:
    far = sky((0x241C54, 0x40286C, 0x6C3880, 0xA84C88, 0xE47480, 0xFCB078), stars=True)
    far = paste(far, cloud(0xF4A0A0, 0xC06890), 100, 44)
    mountains(far, ((40, 52), (140, 66), (92, 82), (180, 88)), 0x8468AC, 0x5C4C94, snow=20)
    near = blank(NEAR_WIDTH, NEAR_HEIGHT)
    y, x = np.mgrid[:48, -12:13]
    pine = blank(25, 48)
    body = abs(x) <= y % 8 * 2 // 3 + y // 8 * 3 // 2
    pine[body] = rgba(0x30306C)
    pine[body & (x < 0) & (y % 8 > 4)] = rgba(0x6468A8)
    for left, top in ((0, 4), (44, 0), (88, 8), (20, 16), (66, 18), (108, 20)):
        near = paste(near, pine, left, top)
    near[48:] = rgba(0x30306C)
    return far, near


def heavens() -> dict[str, Picture]:
    """What only tall screens show above the far strip: the sun, glow-worms, the moon."""
    y, x = np.mgrid[:56, :240]
    distance = np.hypot(x - 186, y - 30)
    day = blank(240, 56)
    for radius, colour in ((22, 0x58A6F2), (17, 0x74B8F4), (12, 0xFFF0A0), (10, 0xFFFCE0)):
        day[distance < radius] = rgba(colour)
    day = paste(paste(day, cloud(0xFFFFFF, 0xD8ECFC), 146, 33), cloud(0xB4DCFC, 0x8CC4F8), 44, 18)
    cave, night = blank(240, 56), blank(240, 56)
    cave[noise(240, 56, 2) == 0] = rgba(0x306878)
    night[(noise(240, 56, 3) == 0) & (distance > 14)] = rgba(0xB0A4E0)
    night[(distance < 12) & (np.hypot(x - 181, y - 26) > 10)] = rgba(0xFFF4D0)
    return {"sky1": day, "sky2": cave, "sky3": night}


def landscapes() -> dict[str, Picture]:
    art = heavens()
    for level, paint in enumerate((meadow, cavern, summit), 1):
        art[f"far{level}"], art[f"near{level}"] = paint()
    return art
