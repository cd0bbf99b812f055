"""Source trees of midp, ours and the first release's, and processes that run under one."""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any, Self

import platformdirs

from tools.bench.timing import Skipped

OURS = Path(__file__).resolve().parents[2]
FIRST_RELEASE = "9f6ffd8"


def first_release(named: Path | None = None) -> Path:
    """The first release's tree: the named one, or a copy from git in the user's cache folder."""
    tree = named or platformdirs.user_cache_path("midp-bench") / FIRST_RELEASE
    if not named and not tree.exists():
        _export(tree)
    return tree.resolve()


def _export(tree: Path) -> None:
    try:
        tree.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=tree.parent) as folder:
            archive, unpacked = Path(folder, "tree.zip"), Path(folder, "tree")
            command = ["git", "archive", "--output", str(archive), FIRST_RELEASE]
            subprocess.run(command, cwd=OURS, check=True, capture_output=True)
            with zipfile.ZipFile(archive) as files:
                files.extractall(unpacked)
            unpacked.rename(tree)
    except (OSError, subprocess.CalledProcessError):
        raise Skipped(
            f"git cannot export {FIRST_RELEASE} to {tree}; name a copy with --first-release"
        ) from None


def python_in(tree: Path, *arguments: str) -> "subprocess.Popen[str]":
    """Start Python with this tree's midp, whatever is installed or in the current folder."""
    return subprocess.Popen(
        [sys.executable, "-P", *arguments],
        env=os.environ | {"PYTHONPATH": str(tree)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


class Probe:
    """A new process that runs the functions of probe.py under a tree's midp."""

    def __init__(self, tree: Path) -> None:
        self._tree = tree
        self._process = python_in(tree, str(Path(__file__).with_name("probe.py")))

    def call(self, function: str, **arguments: object) -> dict[str, Any]:
        assert self._process.stdout
        print(json.dumps([function, arguments], default=str), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        if not line:
            raise SystemExit(f"{function} failed under {self._tree}, with {arguments}")
        return dict(json.loads(line))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()
