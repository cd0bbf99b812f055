"""Putting together the profile that suits a jar."""

import dataclasses
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from midp.jvm.auto_phone import screens
from midp.jvm.auto_phone.contents import Contents
from midp.jvm.auto_phone.labels import Label, read_label, vendors
from midp.jvm.formats.manifest import look_up
from midp.jvm.runtime.program import Program
from midp.jvm.suite import printable
from midp.phone import Profile, bundled_phones
from midp.phone.profile import AUTO, Size

_USUAL_VENDOR = "nokia"  # whose key codes most games know
_FAST_PHONE = "nokia-n73"  # whose speed every jar gets
_LEAST_HEAP_MB, _MOST_HEAP_MB = 64, 256
_PHONE_ATTRIBUTE = re.compile(r"jar-url|device|handset|model|phone$|platform$|target$")
_TOUCH_ATTRIBUTES = {
    "MIDlet-Touch-Support": "true",
    "Nokia-MIDlet-On-Screen-Keypad": "no",
    "LGE-MIDlet-Display-Nav-Keypad": "no",
    "Navi-Key-Hidden": "true",
}
_FROM_ATTRIBUTES = "from its attributes"
_SOFT_KEY_BAR = 20
_WIDE_TEXT_LINE = 13  # the lowest line that holds a legible Chinese character


class PhoneChoice(NamedTuple):
    """A profile, and a sentence that says what it is and why."""

    profile: Profile
    summary: str


def choose_phone(program: Program, path: Path, screen: Size | None = None) -> PhoneChoice:
    """The phone for the jar that was opened as `path`. A `screen` that the user gives is kept."""
    attributes, contents = program.jar.attributes, Contents(program)
    label, label_reason = _label(path, attributes)
    vendor, vendor_reason = (
        (label.vendor, label_reason) if label.vendor else _vendor(program, contents)
    )
    size, size_reason = (
        (screen, "as asked") if screen else _screen(path, program, contents, label, label_reason)
    ) or _usual_screen(vendor, vendor_reason)
    handset, is_that_model = _nearest_handset(vendor, size, label.model)
    touch = _has_touch(path, attributes, contents, size)
    fast = bundled_phones()[_FAST_PHONE]
    profile = dataclasses.replace(
        handset if is_that_model else _with_neutral_display(handset, size, contents),
        name=AUTO,
        chosen=(),
        heap_kb=_heap_mb(program, contents) << 10,
        cldc=fast.cldc,
        midp=fast.midp,
        speed=fast.speed,
        weights=fast.weights,
        platform=_platform(handset, label, is_that_model),
        touch=touch,
        apis=tuple(sorted({*(handset.apis or ()), *_wanted_apis(contents, touch)})),
    )
    summary = (
        f"{size[0]}x{size[1]} ({size_reason}), keys and classes of a {handset.model} "
        f"({vendor_reason}), {'touch screen' if touch else 'no touch'}, "
        f"{profile.heap_kb >> 10} MB heap, as fast as a {fast.model}"
    )
    return PhoneChoice(profile, summary)


def _label(path: Path, attributes: Mapping[str, str]) -> tuple[Label, str]:
    """The vendor and model that the file's name gives, or else an attribute; and which it was."""
    title = look_up(attributes, "MIDlet-Name") or ""
    texts = {"its file name": path.stem}
    texts |= {key: text for key, text in attributes.items() if _PHONE_ATTRIBUTE.search(key.lower())}
    for source, text in texts.items():
        if (label := read_label(text.rpartition("/")[2] or text, title)).vendor:
            return label, f"from {printable(source)}"
    return Label(), ""


def _vendor(program: Program, contents: Contents) -> tuple[str, str]:
    """Which vendor's classes the jar cannot do without, or else whose attributes it has.

    A jar that uses Nokia's classes and others' too tries each in turn, and runs on a Nokia.
    """
    needed = [api for api, _ in (contents.apis - contents.guarded_apis).most_common()]
    for apis in (sorted(contents.extended_apis), needed):
        used = [vendor for api in apis if (vendor := api.partition("-")[0]) in vendors()]
        if used:
            return _USUAL_VENDOR if _USUAL_VENDOR in used else used[0], "from its classes"
    names = [name.lower() for name in program.jar.attributes]
    for vendor, table in vendors().items():
        if any(name.startswith(tuple(table["attributes"])) for name in names):
            return vendor, _FROM_ATTRIBUTES
    return _USUAL_VENDOR, "the usual"


def _screen(
    path: Path, program: Program, contents: Contents, label: Label, label_reason: str
) -> tuple[Size, str] | None:
    """The size from the most reliable source that gives one, and which that is."""
    attributes = program.jar.attributes
    if stated := screens.from_attributes(attributes):
        return stated[0], f"from {printable(stated[1])}"
    described = (look_up(attributes, f"MIDlet-{key}") for key in ("Jar-URL", "Name", "Description"))
    in_text = screens.size_in("; ".join(filter(None, described)))
    folder = path.absolute().parent.name
    is_sorted_by_size = re.fullmatch(r"[0-9]+\D[0-9]+", folder)
    for size, reason in (
        (screens.size_in(path.stem), "from its file name"),
        (in_text if in_text in screens.KNOWN else None, _FROM_ATTRIBUTES),
        (label.screen, label_reason),
        (screens.size_in(folder) if is_sorted_by_size else None, "from its folder's name"),
    ):
        if size:
            return size, reason
    if size := screens.from_pictures(contents):
        return size, "from its pictures"
    if size := screens.from_code(contents):
        return size, "from its code"
    return (label.series_screen, label_reason) if label.series_screen else None


def _usual_screen(vendor: str, vendor_reason: str) -> tuple[Size, str]:
    """The largest screen that was common on the vendor's phones.

    Portable jars have the attributes of any vendor, so those alone do not make it smaller.
    """
    size = {"siemens": (132, 176), "motorola": (176, 220)}.get(vendor)
    if size and vendor_reason != _FROM_ATTRIBUTES:
        return size, "the usual for its vendor"
    return screens.USUAL, "the usual"


def _nearest_handset(vendor: str, size: Size, model: str) -> tuple[Profile, bool]:
    """The vendor's bundled phone that is most like this one, and whether it is that very model."""
    phones = [it for name, it in bundled_phones().items() if name.startswith(f"{vendor}-")]
    for phone in phones:
        if phone.screen == size and phone.name.removesuffix("i").endswith(f"-{model.rstrip('i')}"):
            return phone, True
    return min(
        phones, key=lambda it: abs(it.screen[0] - size[0]) + abs(it.screen[1] - size[1])
    ), False


def _with_neutral_display(handset: Profile, size: Size, contents: Contents) -> Profile:
    """Small fonts, full colour and thin bars, since those suit a game made for any handset."""
    generic = bundled_phones()["generic"]
    bar = min(_SOFT_KEY_BAR, size[1] // 8) if "addCommand" in contents.canvas_calls else 0
    fonts = (generic if min(size) > 132 else bundled_phones()["nokia-7210"]).fonts
    small, medium, large = (max(it, _WIDE_TEXT_LINE * contents.has_wide_text) for it in fonts)
    return dataclasses.replace(
        handset,
        screen=size,
        full_canvas=size,
        canvas=(size[0], size[1] - bar),
        colour_bits=generic.colour_bits,
        fonts=(small, medium, large),
    )


def _platform(handset: Profile, label: Label, is_that_model: bool) -> str:
    """Some games refuse to start on another model than the one in their name."""
    pattern = vendors()[label.vendor].get("platform") if label.model and not is_that_model else None
    model = re.sub("^[a-z]+", lambda letters: letters[0].upper(), label.model)
    return pattern.format(model) if pattern else handset.platform


def _has_touch(path: Path, attributes: Mapping[str, str], contents: Contents, size: Size) -> bool:
    """A game that asks about touch may drop its keys, so it is told yes only on good evidence."""
    stated = (
        (look_up(attributes, key) or "").lower() == on for key, on in _TOUCH_ATTRIBUTES.items()
    )
    if named := re.search(r"(?<![a-z])(no[nt]?[ _-]?)?touch", path.stem.lower()):
        return not named[1]
    if any(stated) or size in screens.TOUCH:
        return True
    uses_touch = contents.canvas_methods & {"pointerPressed", "pointerReleased", "pointerDragged"}
    uses_keys = "keyPressed" in contents.canvas_methods or "getKeyStates" in contents.calls
    asks = contents.calls & {"hasPointerEvents", "hasPointerMotionEvents"}
    return bool(uses_touch or "nokia-gestures" in contents.apis) and not (asks and uses_keys)


def _wanted_apis(contents: Contents, touch: bool) -> set[str]:
    """The APIs that the jar uses and that work here, whatever the handset had.

    Asking for 3D is enough, since a game that is told no may refuse to start.
    """
    used = contents.apis.keys() & ({"files", "nokia-gestures"} if touch else {"files"})
    return used | {"m3g"} & {*contents.apis, *contents.extended_apis, *contents.probed_apis}


def _heap_mb(program: Program, contents: Contents) -> int:
    """A power of two with ample room for all the files, and every picture decoded at once."""
    pictures = sum(4 * width * height for (width, height), _, _ in contents.pictures)
    needed_mb = (pictures + sum(map(len, program.jar.entries.values()))) * 3 // 2 >> 20
    return min(max(1 << (needed_mb + 4).bit_length(), _LEAST_HEAP_MB), _MOST_HEAP_MB)
