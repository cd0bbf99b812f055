"""The memory card that a run starts with. `midp.card` is loaded only if there is one.

A card is passed around as the bytes of `midp.card.format`. Empty bytes mean none, or no changes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from midp.errors import InputError
from midp.phone import Device
from midp.phone.engine import Fix, engine_for
from midp.replay import Log
from midp.replay.queries import setting_location
from midp.util.files import StrPath

if TYPE_CHECKING:
    from midp.card import Snapshot
    from midp.card.format import StoredCard


def folder_card(folder: StrPath) -> bytes:
    """The card that `--card FOLDER` gives."""
    from midp.card.folder import read_folder
    from midp.card.format import StoredCard, encode

    return encode(StoredCard(read_folder(folder), given=True))


def given_card(card: StrPath | bytes | None, log: Log, is_jar: bool) -> bytes:
    """The card for a run's `card` argument.

    That is a folder, or a result of `folder_card` that several runs share, even Python games.
    """
    if card is None or (isinstance(card, bytes) and not is_jar):
        return b""
    if not is_jar:
        raise InputError("--card fills a jar's memory card, and this is a Python game")
    if engine_for(log.header.engine) < Fix.MEMORY_CARD.revision:
        raise InputError(
            f"{setting_location(log, 'engine')}: the log is of engine revision "
            f"{log.header.engine}, whose phones have no memory card: leave out --card"
        )
    return card if isinstance(card, bytes) else folder_card(card)


def _decode(card: bytes, source: str = "the card") -> StoredCard:
    from midp.card.format import StoredCard, decode

    return decode(card, source) if card else StoredCard()


def _logged_card(log: Log) -> StoredCard:
    return _decode(log.header.card, f"{setting_location(log, 'card')}: the card")


def encode_changes(files: Snapshot) -> bytes:
    """What the game has changed on a card, in this run and in those before it."""
    from midp.card.changes import changes_of
    from midp.card.format import StoredCard, encode

    changes = changes_of(files)
    return encode(StoredCard(changes)) if changes.entries or changes.replaced else b""


def changes_in(card: bytes, source: str = "the card") -> bytes:
    return card and encode_changes(_decode(card, source).files)


def logged_changes(log: Log) -> bytes:
    return log.header.card and encode_changes(_logged_card(log).files)


def starting_card(given: bytes, log: Log, changes: bytes) -> bytes:
    """The given card, or else the original files of the log's, with `changes` laid over it."""
    if not (given or log.header.card or changes):
        return b""
    from midp.card.changes import overlay
    from midp.card.format import encode

    base = _decode(given) if given else _logged_card(log)
    return encode(base._replace(files=overlay(base.files, _decode(changes).files)))


def insert_card(device: Device, card: bytes) -> None:
    if card:
        from midp.card import Card

        stored = _decode(card)
        device.card = Card(stored.files)
        if stored.given:
            device.apis |= {"files"}
