"""A Game class that the caller gave: its file, and how it is pickled for another process."""

import inspect
import io
import pickle
import uuid
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from midp.errors import InputError
from midp.game import Game


class ClassFile(NamedTuple):
    """The folder and the text of a Game class's file. A class typed at the prompt has no text."""

    folder: Path
    text: str


class _PortableClass:
    """Stands for a Game class in a pickle, and is unpickled as the class."""

    def __init__(self, game: type[Game], token: str) -> None:
        self._game, self._token = weakref.ref(game), token

    def __reduce__(self) -> tuple[Any, ...]:
        from midp.emulator.python.pickling import GamePickler, pickled

        game = self._game()
        assert game
        data = pickled(game, lambda file, flat: GamePickler(file, flat=flat))
        return _receive, (game.__name__, self._token, data, class_file(game))


_portable: weakref.WeakKeyDictionary[type, _PortableClass] = weakref.WeakKeyDictionary()
_sent: weakref.WeakValueDictionary[str, type[Game]] = weakref.WeakValueDictionary()  # by token
_received: weakref.WeakKeyDictionary[type, ClassFile] = weakref.WeakKeyDictionary()  # by value


def class_file(game: type[Game]) -> ClassFile:
    if game in _received:
        return _received[game]
    folder, text = Path(), ""
    with suppress(OSError, TypeError):
        folder = Path(inspect.getfile(game)).parent
        text = Path(inspect.getfile(game)).read_text("utf-8", "replace")
    return ClassFile(folder.absolute(), text)


def portable_class(game: type[Game]) -> object:
    """What to pickle in place of a Game class. All its places in one pickle get the same class.

    Back in this process, that is the class itself. Elsewhere it is imported if it can be, and
    otherwise comes by value, with the globals that its code uses.
    """
    if game not in _portable:
        token = uuid.uuid4().hex
        _portable[game], _sent[token] = _PortableClass(game, token), game
    return _portable[game]


def _receive(name: str, token: str, data: bytes, file: ClassFile) -> type[Game]:
    from midp.emulator.python.pickling import is_imported, read

    if own := _sent.get(token):
        return own
    try:
        game: type[Game] = read(pickle.Unpickler(io.BytesIO(data)))
    except (ImportError, AttributeError) as error:
        raise InputError(f"cannot unpickle the game {name}: {error}") from None
    if not is_imported(game):
        _received[game], _portable[game] = file, _PortableClass(game, token)
    return game


def unchanged_file(game: type[Game], pickled: ClassFile) -> ClassFile:
    """An unpickled class's file. Raises InputError if it is not the one that the run had."""
    if game in _received or not pickled.text:
        return pickled
    file = class_file(game)
    if file.text != pickled.text:
        what = "changed" if file.text else "gone"
        raise InputError(f"the file of {game.__name__} has {what} since the game was pickled")
    return file
