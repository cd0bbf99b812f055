"""A jar can read an exception's message, and may draw it. So rewording one desyncs recordings."""

import ast
from pathlib import Path

import midp

PINNED = Path(__file__).parent / "pinned" / "messages.txt"
SEEN_BY_JARS = ("arithmetic", "game", "jvm", "lcdui", "media", "phone", "rms")


def template(node):
    """A string's text, with {} for each value that is put into it."""
    if isinstance(node, ast.JoinedStr):
        return "".join(it.value if isinstance(it, ast.Constant) else "{}" for it in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def messages(package):
    """The messages that are given to Java's exceptions."""
    found = set()
    for path in (path for part in SEEN_BY_JARS for path in (package / part).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            name = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
            if name.endswith(("Exception", "OutOfMemoryError", "java_error")):
                found.update(text for text in map(template, node.args) if " " in text)
    return found


def test_no_message_has_been_reworded():
    pinned = set(PINNED.read_text("utf-8").splitlines())
    assert len(pinned) > 50 and pinned - messages(Path(midp.__file__).parent) == set()
