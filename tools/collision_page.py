"""Make the pictures and the table of docs/collision.md: python -m tools.collision_page"""

import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from midp import Image, Sprite, collision
from midp.collision import classic
from midp.kernels.masks import Bounds, Rect
from midp.util.files import write_atomic

PAGE = Path(__file__).parent.parent / "docs" / "collision.md"
PLACEMENTS = 10_000
BLUE, ORANGE, GREY = "#2f6fd0", "#e07a1c", "#555555"

# For each classic test, cases that it gets wrong: a caption, and the rectangles A and B.
FAILURES: dict[str, list[tuple[str, Rect, Rect]]] = {
    "corners": [
        ("Identical", (2, 2, 20, 20), (2, 2, 20, 20)),
        ("A cross", (-2, 8, 28, 8), (8, -2, 8, 28)),
        ("A inside B", (7, 7, 10, 10), (0, 0, 24, 24)),
    ],
    "edges": [
        ("Side by side", (-2, 4, 14, 16), (12, 6, 14, 12)),
        ("Corner to corner", (-2, -2, 14, 14), (12, 12, 14, 14)),
    ],
    "circles": [
        ("Corners for centres", (4, 4, 22, 22), (-3, -3, 4, 4)),
        ("Corners for centres", (0, 0, 24, 24), (14, 14, 6, 6)),
        ("r1² + r2² for (r1 + r2)²", (-10, 0, 20, 20), (7, 0, 20, 20)),
    ],
}

# Each shape's width and height, and whether it contains (x, y), where both run from -1 to 1.
SHAPES: list[tuple[int, int, Callable[[Any, Any], Any]]] = [
    (4, 4, lambda x, y: x * x + y * y < 1),  # a bullet
    (16, 16, lambda x, y: x * x + y * y < 1),  # a ball
    (16, 16, lambda x, y: abs(x) + abs(y) < 2),  # a crate
    (16, 20, lambda x, y: (2 * abs(x) < y + 1) & (y < 0.4 + abs(x))),  # a fighter
    (32, 6, lambda x, y: abs(x) + abs(y) < 1.6),  # a paddle
    (40, 28, lambda x, y: (x * x + y * y < 1) & ((y < 0) | (abs(x) > 0.5))),  # a mother ship
]


def _rect(sprite: Sprite) -> Rect:
    return sprite.getX(), sprite.getY(), sprite.getWidth(), sprite.getHeight()


def _bounds(sprite: Sprite) -> Bounds:
    x, y, w, h = _rect(sprite)
    return x, y, x + w, y + h


def _circle(sprite: Sprite) -> tuple[int, int, int]:
    x, y, w, h = _rect(sprite)
    return x + w // 2, y + h // 2, max(w, h) // 2


def _rects(a: Sprite, b: Sprite) -> Sequence[int]:
    return _rect(a) + _rect(b)


# Each method: its function, and its arguments for two sprites.
METHODS: dict[str, tuple[Callable[..., bool], Callable[[Sprite, Sprite], Sequence[Any]]]] = {
    "`classic.corners`": (classic.corners, _rects),
    "`classic.edges`": (classic.edges, _rects),
    "`classic.bounds`": (classic.bounds, lambda a, b: (_bounds(a), _bounds(b))),
    "`classic.circles`": (classic.circles, _rects),
    "`point_in_rect`": (collision.point_in_rect, lambda a, b: _circle(a)[:2] + _rect(b)),
    "`rects`": (collision.rects, _rects),
    "`circles`": (collision.circles, lambda a, b: _circle(a) + _circle(b)),
    "`circle_rect`": (collision.circle_rect, lambda a, b: _circle(a) + _rect(b)),
    "`collidesWith`, rectangles": (Sprite.collidesWith, lambda a, b: (a, b, False)),
    "`collidesWith`, pixels": (Sprite.collidesWith, lambda a, b: (a, b, True)),
}


def placements() -> tuple[list[tuple[Sprite, Sprite]], list[bool]]:
    """Pairs of sprites that overlap or are within four pixels, and whether each shares a pixel."""
    kinds = []
    for w, h, contains in SHAPES:
        y, x = np.mgrid[1 - h : h : 2, 1 - w : w : 2]
        solid = contains(x / w, y / h)
        image = Image.createRGBImage([-int(pixel) for pixel in solid.flat], w, h, True)
        kinds.append((image, {(int(x), int(y)) for y, x in np.argwhere(solid)}))
    random, sprites, truth = Random(0), [], []
    for _ in range(PLACEMENTS):
        (image_a, pixels_a), (image_b, pixels_b) = random.choice(kinds), random.choice(kinds)
        a, b = Sprite(image_a), Sprite(image_b)
        dx = random.randint(-b.getWidth() - 4, a.getWidth() + 4)
        dy = random.randint(-b.getHeight() - 4, a.getHeight() + 4)
        b.setPosition(dx, dy)
        sprites.append((a, b))
        truth.append(any((x + dx, y + dy) in pixels_a for x, y in pixels_b))
    return sprites, truth


def table(repeats: int = 9) -> list[str]:
    """The page's table, as lines of Markdown. Each time is the median of `repeats` passes."""
    sprites, truth = placements()
    hits = sum(truth)
    rows = [
        f"| Method | False hits, of {len(truth) - hits:,} | Misses, of {hits:,} | µs a call |",
        "|---|--:|--:|--:|",
    ]
    for name, (test, arguments) in METHODS.items():
        calls, seconds = [arguments(a, b) for a, b in sprites], []
        for _ in range(repeats):
            start = time.perf_counter()
            results = [test(*call) for call in calls]
            seconds.append(time.perf_counter() - start)
        wrong = [result for result, real in zip(results, truth, strict=True) if result != real]
        false_hits, missed = wrong.count(True), wrong.count(False)
        rows.append(
            f"| {name} | {false_hits:,} ({false_hits / (len(truth) - hits):.1%}) "
            f"| {missed:,} ({missed / hits:.1%}) | {np.median(seconds) / len(calls) * 1e6:.2f} |"
        )
    return rows


def _draw_failure(axes: Axes, method: str, caption: str, a: Rect, b: Rect) -> None:
    for letter, (x, y, w, h), colour in (("A", a, BLUE), ("B", b, ORANGE)):
        dashes = "--" if letter == "B" and a == b else "-"
        axes.add_patch(Rectangle((x, y), w, h, fc=colour + "40", ec=colour, lw=1.5, ls=dashes))
        label_x, label_y = (x + 2.2, y + h / 2) if letter == "A" else (x + w - 2.2, y + h / 2)
        axes.text(label_x, label_y, letter, color=colour, ha="center", va="center", weight="bold")
    if method == "corners":
        x, y, w, h = b
        axes.plot([x, x + w, x, x + w], [y, y, y + h, y + h], "o", color=ORANGE)
    if method == "circles":
        # The test passes when B's corner is inside this circle round A's.
        reach = np.hypot(max(a[2:]) // 2 + 1, max(b[2:]) // 2 + 1)
        axes.add_patch(Circle(a[:2], reach, fill=False, ec=GREY, ls=":"))
        axes.plot(*a[:2], "o", color=BLUE)
        axes.plot(*b[:2], "o", color=ORANGE)
    result = getattr(classic, method)(*a, *b)
    if result == collision.rects(*a, *b):
        raise AssertionError(f"{method} does not fail on {caption!r}")
    axes.set_title(f"{caption}\n{'a false_hits hit' if result else 'a miss'}", size=10)
    low = -27 if method == "circles" else -5
    axes.set(xlim=(low, 29), ylim=(29, low), aspect="equal")
    axes.axis("off")


def main() -> None:
    folder = PAGE.with_name("images")
    folder.mkdir(exist_ok=True)
    for method, cases in FAILURES.items():
        figure = Figure((2.3 * len(cases), 2.5), layout="constrained")
        for axes, case in zip(figure.subplots(1, len(cases)), cases, strict=True):
            _draw_failure(axes, method, *case)
        figure.savefig(folder / f"classic-{method}.png", dpi=100, metadata={"Software": None})
    text = PAGE.read_text(encoding="utf-8")
    write_atomic(PAGE, re.sub(r"(?m)^\| Method .*\n(\|.*\n)*", "\n".join(table()) + "\n", text))


if __name__ == "__main__":
    main()
