import textwrap

import pytest

from midp.lint import check_game


@pytest.fixture
def check(tmp_path):
    """Check a game, and give the lines that are reported and those that end in `# bad`."""

    def run(source, **modules):
        files = {"game": source, **modules}
        lines = {}
        for name, text in files.items():
            path = tmp_path / f"{name}.py"
            path.write_text(textwrap.dedent(text))
            for number, line in enumerate(path.read_text().split("\n"), 1):
                lines[f"{path}:{number}"] = line.strip()
        reported = {problem.where for problem in check_game(tmp_path / "game.py")}
        return (
            [line for where, line in lines.items() if where in reported],
            [line for line in lines.values() if line.endswith("# bad")],
        )

    return run
