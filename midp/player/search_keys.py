"""The keys of the search panel, which takes them from the game while it has the focus."""

from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:
    from midp.player.search_menu import SearchMenu

_MOVES = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}
_FIXED_KEYS = {
    **{pygame.K_UP: "UP", pygame.K_DOWN: "DOWN", pygame.K_LEFT: "LEFT", pygame.K_RIGHT: "RIGHT"},
    **{pygame.K_RETURN: "FIRE", pygame.K_KP_ENTER: "FIRE", pygame.K_ESCAPE: "quit"},
}
"""These work in the panel whatever the key map says, so that its hints are always true."""
_NUMBER_STARTS = frozenset("0123456789-.")


def take_key(menu: "SearchMenu", event: pygame.event.Event) -> bool:
    """Offer the panel a KEYDOWN before the key map sees it. Returns whether it was used."""
    text = getattr(event, "unicode", "")
    if event.key in _FIXED_KEYS:
        return take_action(menu, _FIXED_KEYS[event.key])
    if not menu.dialog.prompt and text in _NUMBER_STARTS:
        menu.ask_for_number()
    elif not menu.dialog.prompt:
        return False
    if event.key == pygame.K_BACKSPACE:
        menu.dialog.erase()
    elif text and text.isprintable():
        menu.dialog.type(text)
    else:
        return False
    return True


def take_action(menu: "SearchMenu", action: str) -> bool:
    """Offer the panel a phone key or a command. Returns whether it was used.

    During typing it uses them all, except the one that leaves the panel.
    """
    if action == "quit":
        menu.back()
    elif action == "search":
        menu.play_on()
    elif menu.dialog.prompt:
        if action == "FIRE":
            menu.dialog.submit()
    elif action == "FIRE":
        menu.activate()
    elif action in _MOVES:
        menu.move(*_MOVES[action])
    else:
        return False
    return True
