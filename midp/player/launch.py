"""The entry point of `midp play`: checks the arguments, then runs a Session in a Window."""

import os
from typing import Any

from midp.errors import InputError, import_extra
from midp.export.outputs import MAX_SCALE
from midp.headless import check_record_path, chosen_input
from midp.phone.profile import AUTO
from midp.player.keymap import read_keymap
from midp.player.session import Session
from midp.replay import MAX_FRAMES, whole_number
from midp.util import interrupts
from midp.util.files import StrPath


def play(
    game: StrPath,
    *,
    input: StrPath | None = None,
    demo: bool = False,
    record: StrPath | None = None,
    keys: StrPath | None = None,
    scale: int | None = None,
    frames: int | None = None,
    skip: bool = False,
    paused: bool = False,
    mute: bool = False,
    show_input: bool = False,
    **options: Any,
) -> Session:
    """Play until the window is closed. Other options go to the Session and the Emulator.

    With no phone and no log, a jar gets the phone that suits it.
    An exception from the game is raised again here, after the recording has been written.
    """
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "midp")  # before pygame puts argv[0] there
    pygame = import_extra("pygame", "play")
    from midp.player import speaker, window

    log = chosen_input(game, input, demo)
    if skip and log is None:
        raise InputError("--skip goes to the end of a log: give one with --input")
    if log is None and options.get("phone") is None:
        options["phone"] = AUTO
    check_record_path(record, log.name if log else None)
    if scale is not None:
        whole_number(scale, 1, MAX_SCALE, "the scale")
    last = MAX_FRAMES if frames is None else whole_number(frames, 0, MAX_FRAMES, "--frames")
    with interrupts.deferred(), window.display(), speaker.speaker() as sound:
        keymap = read_keymap(keys, pygame.key.key_code)
        interrupts.check()
        with Session(game, log, record, last_frame=last, sound=sound, **options) as session:
            session.paused, session.shows_input = paused, show_input
            if mute:
                session.command("mute")
            if skip:
                session.skip_to_end()
            window.Window(session, keymap, scale).run()
    return session
