"""What a scene is, and how closely the two renderers must agree on it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

Graphics = Any
"""A Graphics3D that is bound to a target, or a MesaGraphics3D."""


class Tolerance(NamedTuple):
    """At most `share` of the pixels may differ by more than `levels` of 255 in any channel."""

    levels: int
    share: float


USUAL = Tolerance(1, 0.001)
"""The level allows for rounding. The share is for pixel centres that lie on an edge, of a triangle
or of a texel, to within the precision of a float."""


class Scene(NamedTuple):
    name: str
    function: Callable[..., None]
    variant: tuple[Any, ...]
    tolerance: Tolerance = USUAL
    has_alpha: bool = False
    """The target is an RGBA Image2D, and not an lcdui Graphics."""
    has_depth: bool = True
    clip: tuple[int, int, int, int] | None = None

    def draw(self, graphics: Graphics, on: bool = True) -> None:
        """With `on` false it lacks the feature that it is there to show, but is much the same."""
        self.function(graphics, on, *self.variant)


SCENES: dict[str, Scene] = {}


def scene(
    variants: Mapping[str, Any] | None = None, **options: Any
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Register a function as a scene, or as one for each variant, which is its third argument."""

    def register(function: Callable[..., None]) -> Callable[..., None]:
        named = {f"_{name}": (value,) for name, value in (variants or {}).items()} or {"": ()}
        for suffix, variant in named.items():
            name = function.__name__ + suffix
            SCENES[name] = Scene(name, function, variant, **options)
        return function

    return register


def constants(owner: type, names: str, prefix: str = "") -> dict[str, int]:
    """Variants for some of a class's constants, which are named in lower case."""
    return {name: getattr(owner, prefix + name.upper()) for name in names.split()}
