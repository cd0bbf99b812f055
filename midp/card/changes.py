"""What a game has changed, taken from one card and laid over another.

Only the changes are kept between runs. So the files of `--card` are not stored a second time, and
the user can go on adding to that folder.
"""

from collections.abc import Mapping

from midp.card import paths
from midp.card.card import CAPACITY, MAX_ENTRIES, Snapshot
from midp.card.entry import Entry
from midp.errors import InputError


def changes_of(card: Snapshot) -> Snapshot:
    """A card of only what the game wrote, the folders that lead there, and the paths replaced."""
    written = {key: entry for key, entry in card.entries.items() if not entry.original}
    folders = {folder: card.entries[folder] for key in written for folder in paths.ancestors(key)}
    # Runs with many different folders could otherwise gather replaced paths without end.
    return Snapshot(folders | written, frozenset(sorted(card.replaced)[:MAX_ENTRIES]))


def overlay(base: Snapshot, changes: Snapshot) -> Snapshot:
    """The original entries of `base`, with the changes made. Raises InputError if that overfills.

    The game's entries win. A folder that it deleted returns only to hold what is new in `base`.
    """
    entries = dict(changes.entries)
    for key, entry in base.entries.items():
        if entry.original and key not in changes.replaced and key not in entries:
            _add(entries, key, base.entries)
    if len(entries) > MAX_ENTRIES or sum(entry.size for entry in entries.values()) > CAPACITY:
        raise InputError(
            f"the card's files and those that the game has saved are together over the limit of "
            f"{CAPACITY >> 20} MB or {MAX_ENTRIES:,} entries: take some out of the --card folder"
        )
    return Snapshot(entries, changes.replaced)


def _add(entries: dict[str, Entry], key: str, base: Mapping[str, Entry]) -> None:
    """Add an entry with its folders, unless the game has put a file in place of one of those."""
    if all(entries.setdefault(folder, base[folder]).is_folder for folder in paths.ancestors(key)):
        entries[key] = base[key]
