"""Choosing the back end for a game."""

from midp.catalog import JAR_SUFFIXES, find_game
from midp.emulator.backend import Backend
from midp.emulator.python.backend import PythonBackend
from midp.errors import InputError
from midp.game import Game
from midp.util.files import StrPath

GameSource = type[Game] | StrPath


def open_backend(game: GameSource, midlet: str | None, watch: tuple[str, ...]) -> Backend:
    if isinstance(game, Game) or (isinstance(game, type) and not issubclass(game, Game)):
        raise TypeError(f"need a subclass of midp.Game, a name or a path, not {game!r}")
    source = game if isinstance(game, type) else find_game(game)
    if not isinstance(source, type) and source.suffix.lower() in JAR_SUFFIXES:
        from midp.jvm import open_jar  # only a jar pays for loading the JVM

        return open_jar(source, midlet, watch)
    if midlet:
        raise InputError("--midlet chooses among a jar's MIDlets, and this is a Python game")
    return PythonBackend(source, watch)
