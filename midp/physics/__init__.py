"""Balls on a table, with outcomes that can be predicted and steered. See docs/physics.md."""

from midp.physics.bodies import Ball, Contact, Fixture
from midp.physics.prediction import Prediction
from midp.physics.table import Table

__all__ = ["Ball", "Contact", "Fixture", "Prediction", "Table"]
