"""How library classes reach the memory card."""

from __future__ import annotations

from typing import TYPE_CHECKING

from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm

if TYPE_CHECKING:
    from midp.card import Card


def memory_card() -> Card:
    """The running jar's card, which is blank unless the run began with one.

    Keep paths in Java objects, never the card or its entries: a save state would copy those.
    """
    device = vm().device
    if device.card is None:
        from midp.card import Card  # only a jar that uses files pays for loading it

        device.card = Card()
    return device.card


def searched_card() -> Card:
    """The card, for one call of a method that searches it. This charges the host's allowance."""
    card = memory_card()
    vm().scheduler.meter(costs.HOST_WORK_PER_FILE_SEARCHED * card.entry_count)
    return card


def charge_transfer(count: int) -> None:
    """Charge the clock and the host's allowance for moving so many bytes to or from the card."""
    vm().scheduler.spend_copying(count // costs.BYTES_COPIED_PER_WORK)
    vm().scheduler.meter(costs.HOST_WORK_PER_CALLBACK)
