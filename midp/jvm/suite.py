"""Opening a jar as a program, finding the MIDlet in it, and what it says of itself."""

from typing import NamedTuple

from midp.errors import InputError, quoted, suggest
from midp.jvm.analysis.resolution import NO_CLASS, Unresolved
from midp.jvm.formats.archive import UnreadableFile
from midp.jvm.formats.classfile import ABSTRACT, java_name
from midp.jvm.formats.jar import Jar, read_jar
from midp.jvm.formats.manifest import look_up, midlet_entries
from midp.jvm.library.midp.midlet import MIDLET
from midp.jvm.runtime.program import Program
from midp.util.files import StrPath
from midp.util.text import is_safe_to_show

_KEPT_PROGRAMS = 4
_programs: dict[str, Program] = {}


class SuiteLabel(NamedTuple):
    """A suite's title, vendor and version, each fit for one line. None if the jar does not say."""

    title: str | None
    vendor: str | None
    version: str | None


def suite_label(jar: Jar) -> SuiteLabel:
    """What to show people for a jar. Legacy encodings are guessed, so no run may depend on it."""
    attributes = jar.readable_attributes
    name, vendor, version = (
        look_up(attributes, f"MIDlet-{key}") for key in ("Name", "Vendor", "Version")
    )
    title = name or next((entry.title for entry in midlet_entries(attributes)), None)
    texts = (title, vendor, version)
    return SuiteLabel(*(printable(text.replace("\t", " ")) if text else None for text in texts))


def open_program(path: StrPath) -> Program:
    """Open a jar. The last few are cached, so that another emulator need not translate it again."""
    jar = read_jar(path)
    program = _programs.pop(jar.digest) if jar.digest in _programs else Program(jar)
    _programs[jar.digest] = program
    for digest in list(_programs)[:-_KEPT_PROGRAMS]:
        del _programs[digest]
    return program


def _is_midlet(program: Program, name: str) -> bool:
    try:
        return program.is_ancestor(MIDLET, name) and not program.class_file(name).flags & ABSTRACT
    except Unresolved:
        return False


def choose_midlet(program: Program, title: str, wanted: str | None) -> str:
    """The class of the MIDlet with this number, title or name; by default the manifest's first."""
    for entry in () if wanted else midlet_entries(program.jar.attributes)[:1]:
        if isinstance(program.jar.entries.get(f"{entry.class_name}.class"), UnreadableFile):
            _refuse_if_broken(program, title, entry.class_name)
    return _find_midlet(program, title, wanted)


def _find_midlet(program: Program, title: str, wanted: str | None) -> str:
    entries = midlet_entries(program.jar.attributes)
    listed = [entry for entry in entries if _is_midlet(program, entry.class_name)]
    if listed and not wanted:
        return listed[0].class_name
    if entries and not wanted:
        _refuse_if_broken(program, title, entries[0].class_name)

    found = [name for name in sorted(program.jar.class_names) if _is_midlet(program, name)]
    if not found:
        for name in program.jar.class_names:
            _refuse_if_broken(program, title, name)
        if program.jar.damage:
            raise InputError(f"{title} is damaged, and has no MIDlet: {program.jar.damage[0]}")
        raise InputError(f"{title} has no MIDlet: it is not a J2ME game")
    if not wanted:
        # A wrong manifest often has the right name in the wrong package.
        hints = {entry.class_name.rpartition("/")[2].lower() for entry in entries}
        return min(found, key=lambda name: name.rpartition("/")[2].lower() not in hints)

    names = {entry.title: entry.class_name for entry in reversed(listed)}
    names = dict(reversed(names.items())) | {java_name(name): name for name in found}
    aliases = {name.rpartition("/")[2]: name for name in reversed(found)}
    aliases |= {str(number): entry.class_name for number, entry in enumerate(entries, 1)}
    for spelling, name in (*names.items(), *aliases.items()):
        if spelling.lower() == java_name(wanted).strip().lower() and name in found:
            return name
    choices = [printable(name) for name in names]
    raise InputError(f"{title} has no MIDlet {quoted(wanted)}: {suggest(wanted, choices)}")


def suite_identity(program: Program, title: str) -> str:
    """Whose saved data a jar uses.

    MIDP identifies a suite by name and vendor. Many games kept their IDE's defaults for those, so
    the main class is included too.
    """
    name, vendor = (look_up(program.jar.attributes, f"MIDlet-{key}") for key in ("Name", "Vendor"))
    main = _find_midlet(program, title, None)
    return f"{name or title.rpartition('.')[0]}\n{vendor or ''}\n{main}"


def printable(text: str) -> str:
    """Text from a jar, made safe for a one-line message."""
    return "".join(char if is_safe_to_show(char) else "?" for char in text[:200])


def _refuse_if_broken(program: Program, title: str, name: str) -> None:
    if f"{name}.class" not in program.jar.entries:
        return
    try:
        program.superclasses(name)
    except Unresolved as error:
        kind, problem = error.args
        if kind == NO_CLASS:
            problem = f"{java_name(name)} extends the missing {problem}"
        raise InputError(f"{title} cannot start: {printable(problem)}") from None
