"""`vm()` gives library code the virtual machine that is running it."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from midp.jvm.runtime.virtual_machine import VirtualMachine

running: ContextVar[VirtualMachine] = ContextVar("virtual machine")
vm: Callable[[], VirtualMachine] = running.get
