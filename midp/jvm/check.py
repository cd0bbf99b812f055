"""`midp check` for a jar: what it needs that midp lacks, and what its phone would have refused."""

import re
from collections.abc import Iterator

from midp.jvm.analysis.bytecode import FIELD_OPERATIONS, Instruction, decode
from midp.jvm.analysis.resolution import NO_CLASS, Unresolved
from midp.jvm.formats.classfile import ClassFormatError, describe_member, java_name
from midp.jvm.formats.manifest import look_up
from midp.jvm.runtime.program import Program
from midp.jvm.runtime.visibility import NEW_IN_MIDP_2, STUB_PREFIXES
from midp.jvm.suite import choose_midlet, open_program, printable
from midp.phone import Profile, find_phone
from midp.util.files import StrPath

_FLOAT_OPERATIONS = {"constant", "load", "store", "arithmetic", "negate", "compare", "return"}


def check_jar(path: StrPath, phone: StrPath | Profile | None = None) -> list[tuple[str, str]]:
    """Find a jar's problems without running it, as (where, problem) pairs.

    A missing class or member is listed once, at its first use. Floating point is listed if the jar
    or `phone` is CLDC 1.0, and so is a MIDP 2.0 jar on a MIDP 1.0 phone. Raises InputError if the
    jar cannot be run at all.
    """
    program = open_program(path)
    choose_midlet(program, program.jar.path.name, None)
    configuration = look_up(program.jar.attributes, "MicroEdition-Configuration") or ""
    profile = find_phone(phone or "generic")
    no_floats = ""  # the reason why floating point is not allowed, if it is not
    if profile.cldc == "1.0":
        no_floats = f"{profile.name} has CLDC 1.0"
    elif "1.0" in configuration and "1.1" not in configuration:
        no_floats = "the jar asks for CLDC 1.0"

    missing: dict[str, str] = {}
    floats = []
    midp_2: dict[str, str] = {}  # the classes of MIDP 2.0 that it uses, and where it first does
    for name in sorted(program.jar.class_names):
        if name.rpartition("/")[2].startswith("._"):  # metadata that macOS adds to archives
            continue
        try:
            file = program.class_file(name)
        except Unresolved as error:
            missing.setdefault(_problem(error), java_name(name))
            continue
        for supertype in filter(None, (file.parent, *file.interfaces)):
            for problem in _class_problems(program, supertype):
                missing.setdefault(problem, java_name(name))
            if supertype.startswith(NEW_IN_MIDP_2):
                midp_2.setdefault(supertype, java_name(name))
        for field in file.fields.values():
            if no_floats and field.reference.descriptor.lstrip("[") in ("F", "D"):
                floats.append(describe_member(field.reference))
        for method in file.methods.values():
            where = f"{java_name(name)}.{method.reference.name}"
            try:
                instructions = decode(method).values()
            except ClassFormatError as error:
                missing[f"{describe_member(method.reference)} is malformed: {error}"] = where
                continue
            for instruction in instructions:
                for problem in _problems(program, instruction):
                    missing.setdefault(problem, where)
                operand = instruction.operand
                if instruction.operation == "invoke" and operand.owner.startswith(NEW_IN_MIDP_2):
                    midp_2.setdefault(operand.owner, where)
            if no_floats and any(map(_uses_floats, instructions)):
                floats.append(describe_member(method.reference))
    found = list(_too_new(program, profile, midp_2))
    found += [(where, problem) for problem, where in missing.items()]
    found += [(where, f"uses floating point, but {no_floats}, which has none") for where in floats]
    return [(printable(where), printable(problem)) for where, problem in found]


def _too_new(program: Program, phone: Profile, used: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Why a MIDP 1.0 phone would not have run the jar. `used` are MIDP 2.0's classes in it."""
    if phone.midp != "1.0":
        return
    asked = look_up(program.jar.attributes, "MicroEdition-Profile") or ""
    if newer := re.search(r"MIDP-?\s*([2-9][.0-9]*)", asked, re.IGNORECASE):
        yield "the manifest", f"asks for MIDP {newer[1]}, but {phone.name} has MIDP 1.0"
    for name, where in used.items():
        yield where, f"uses {java_name(name)} of MIDP 2.0, but {phone.name} has MIDP 1.0"


def _problem(error: Unresolved) -> str:
    kind, subject = error.args
    noun = {NO_CLASS: "class", "java/lang/NoSuchMethodError": "method"}.get(kind, "field")
    return f"needs the missing {noun} {subject}" if kind.startswith("java/lang/No") else subject


def _class_problems(program: Program, name: str) -> Iterator[str]:
    element = name.lstrip("[")
    try:
        if element == name or element.startswith("L"):
            program.class_file(name if element == name else element[1:-1])
        if name.startswith(STUB_PREFIXES):
            yield f"needs the class {java_name(name)}, which is only a stub"
    except Unresolved as error:
        yield _problem(error)


def _problems(program: Program, instruction: Instruction) -> Iterator[str]:
    operation, operand = instruction.operation, instruction.operand
    try:
        if operation == "invoke" and operand.owner.startswith(STUB_PREFIXES):
            yield from _class_problems(program, operand.owner)
        elif operation == "invoke":
            program.find_method(operand)
        elif operation in FIELD_OPERATIONS:
            program.resolve_field(operand, operation.endswith("static"))
        elif operation in ("new", "cast", "instance_of", "class"):
            yield from _class_problems(program, operand)
    except Unresolved as error:
        yield _problem(error)


def _uses_floats(instruction: Instruction) -> bool:
    _, _, operation, kind, operand, _ = instruction
    if operation == "convert":
        return bool({kind, operand} & {"f", "d"})
    if operation in ("array_load", "array_store"):
        return kind in "FD"
    if operation == "new_array":
        return operand[0].lstrip("[") in ("F", "D")
    return operation in _FLOAT_OPERATIONS and kind in ("f", "d")
