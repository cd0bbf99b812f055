"""The manual's examples run, its links lead somewhere, and the public names stay."""

import re
import shutil
import subprocess
import sys
import types
from pathlib import Path

import pytest

import midp
from tools import api_page

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page)], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = types.ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    for example in examples(page):
        exec(compile(example, page.name, "exec"), vars(module))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_public_name_loads_and_type_checkers_see_it():
    typed = re.findall(r"import (\w+) as \1\n", (ROOT / "midp/__init__.py").read_text())
    assert sorted(typed) == midp.__all__
    assert all(getattr(midp, name) for name in midp.__all__)


def test_the_api_page_is_complete_and_up_to_date():
    page = api_page.Page()
    assert page.undocumented == []
    assert page.text == api_page.PAGE.read_text("utf-8"), "run python -m tools.api_page"


GUIDES = [ROOT / "CONTRIBUTING.md", ROOT / "docs/architecture.md"]
OPTIONAL = set(re.findall(r"(\w+)\*[ :]", GUIDES[1].read_text("utf-8").split("```")[1]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_a_page_names_exist(page):
    paths = re.findall(r"`((?:midp|tests|tools)/[a-z_/.0-9]*)`", page.read_text("utf-8"))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_members_that_the_architecture_names_exist():
    source = "\n".join(path.read_text("utf-8") for path in (ROOT / "midp").rglob("*.py"))
    members = re.findall(r"`([A-Z]\w+)\.(\w+)`", GUIDES[1].read_text("utf-8"))
    assert len(members) > 15
    for owner, name in members:
        bodies = re.findall(rf"^class {owner}\b.*\n(?:(?: .*)?\n)*", source, re.MULTILINE)
        assert re.search(rf"(def |self\.){name}\b", "".join(bodies)), f"{owner}.{name}"


def test_the_core_is_as_small_as_the_architecture_says():
    section = GUIDES[1].read_text("utf-8").split("## The core")[1].split("The other files")[0]
    stated = int(re.search(r"([\d,]+) lines", section)[1].replace(",", ""))
    files = re.findall(r"`(midp/\S+)`", section)
    assert sum((ROOT / file).read_bytes().count(b"\n") for file in files) == pytest.approx(
        stated, rel=0.1
    )


def test_a_python_game_loads_no_optional_package():
    code = "import midp, sys; midp.Emulator('snake').step(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    loaded = {name.split(".")[1] for name in modules if name.startswith("midp.")}
    assert {"jvm", "cli", "workers"} < OPTIONAL and not loaded & OPTIONAL


@pytest.mark.skipif(not shutil.which("ecj"), reason="compiling Java needs ecj")
def test_the_example_of_a_library_class_passes_its_test(tmp_path):
    """In a process of its own, so that no other test sees the class."""
    blocks = re.findall(r"^```py\n(.*?)^```", GUIDES[0].read_text("utf-8"), re.S | re.M)
    (tmp_path / "test_tally.py").write_text("import midp.jvm\n" + "".join(blocks))
    shutil.copy(ROOT / "tests/jvm/conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", tmp_path]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "1 passed" in ran.stdout, ran.stdout
