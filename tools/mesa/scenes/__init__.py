"""Small scenes that each show one feature. To add one, write a function under `@scene()`."""

from tools.mesa.scenes import (  # noqa: F401
    compositing,
    deformation,
    geometry,
    images,
    lighting,
    mixtures,
    texturing,
)
from tools.mesa.scenes.registry import SCENES, Scene, Tolerance

__all__ = ["SCENES", "Scene", "Tolerance"]
