"""The program as a whole: its help, and how quickly it starts."""

import os
import subprocess
import sys

import pytest
import typer.main

import midp
from midp.cli import app


def test_help_and_lists_do_not_import_numba():
    for command in ("--help", "games", "phones"):
        arguments = [sys.executable, "-X", "importtime", "-m", "midp", command]
        ran = subprocess.run(arguments, capture_output=True, text=True, check=True)
        assert ran.stdout and "midp.cli" in ran.stderr and "numba" not in ran.stderr


@pytest.mark.parametrize("command", ["run", "compare"])
def test_a_bad_argument_is_refused_before_any_kernel_compiles(command, tmp_path):
    arguments = [sys.executable, "-m", "midp", command, "snake", "--phone", "nokia-3410"]
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    ran = subprocess.run([*arguments, "--out", "a.pdf"], env=env, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.count("\n"), os.listdir(tmp_path)) == (2, 1, [])
    assert "pdf" in ran.stderr


def test_kernels_run_where_no_cache_can_be_written(drop):
    code = "import midp; print(midp.Image.createImage(1, 1).getGraphics().getGrayScale())"
    env = os.environ | {"NUMBA_CACHE_DIR": str(drop / "not-a-folder")}
    ran = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True)
    assert ran.stdout.strip() == b"0"


def test_every_command_s_help_has_an_example(cli):
    for name in typer.main.get_command(app).commands:
        assert f"Example: midp {name}" in " ".join(cli(name, "--help").out.split())
    assert cli("--version").out == f"midp {midp.__version__}\n"
