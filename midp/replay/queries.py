"""What the rest of midp asks about a Log. As methods, these would be part of its public API."""

from midp.errors import InputError
from midp.replay.checks import Check, first_events_hash, next_events_hash
from midp.replay.header import MAX_FRAMES, Header
from midp.replay.log import Log
from midp.util.notices import notice


def setting_location(log: Log, setting: str) -> str:
    """The file and line of a header setting, for messages: "run.log:3"."""
    return f"{log.name}:{log._lines[setting]}" if setting in log._lines else log.name


def checked_frames(log: Log) -> int:
    """How many frames the log's check lines cover."""
    return log.checks[-1].end if log.checks else 0


def is_torn(log: Log) -> bool:
    """The file ends in the middle of a line, as it does if its writer was killed."""
    return log._torn


def play_length(log: Log, fps: int) -> int:
    """How many frames to play, when the caller does not say."""
    frames, last = log.header.frames, log.events[-1].frame if log.events else -1
    if frames is not None:
        if last > frames:
            where = setting_location(log, "frames")
            notice(f"{where}: the run ends before the event of frame {last}")
        return frames + (log.header.crash == frames)
    if last < checked_frames(log) and log.checks:  # a recording that was never closed
        return min(checked_frames(log), MAX_FRAMES)
    return min(max(last, 0) + fps, MAX_FRAMES)


def require_checks(log: Log) -> None:
    """Raise InputError unless the log can be verified from its first frame on."""
    if log._check_fault:
        raise InputError(log._check_fault)
    if not log.checks and not (log.header.version and not log.header.frames):
        raise InputError(
            f"{log.name} has no check lines, so there is nothing to verify: "
            "play it with midp run GAME --input LOG, and add --record NEW to get them"
        )
    frame = 0
    for check in log.checks:
        if check.first != frame:
            lost = "has no check" if check.first > frame else "is checked twice"
            raise InputError(f"{log.name}: frame {min(frame, check.first)} {lost}")
        frame = check.end


def first_edit(log: Log, played: Header) -> Check | None:
    """The first check that disagrees with the log's events, or with the settings as `played`."""
    events_hash = first_events_hash(played)
    for line in log._body():
        if not isinstance(line, Check):
            events_hash = next_events_hash(events_hash, line)
        elif line.events_hash != events_hash:
            return line
    return None
