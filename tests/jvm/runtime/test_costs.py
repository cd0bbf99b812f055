"""Every cost figure of the JVM is in `costs.py`, and every figure there is used."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

import pytest

from midp.jvm.runtime import costs

COSTS = Path(costs.__file__)
SOURCES = sorted(set(COSTS.parents[1].rglob("*.py")) - {COSTS})
CHARGING_CALL = re.compile(
    r"(.*\.)?(spend|spend_copying|spend_native|pause|note_query|meter|allocate|reserve|charge_host\w*)"
)
COST_TARGET = re.compile(r"instance_bytes|paint_work|fuel")


def cost_expressions(tree: ast.AST) -> Iterator[ast.AST]:
    for node in ast.walk(tree):
        match node:
            case ast.keyword(arg="work") | ast.FunctionDef(name="heap_bytes" | "host_bytes"):
                yield node
            case ast.Call() if CHARGING_CALL.fullmatch(ast.unparse(node.func)):
                yield from (*node.args, *node.keywords)
            case ast.Assign() | ast.AnnAssign() | ast.AugAssign() if node.value:
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                if any(COST_TARGET.search(ast.unparse(target)) for target in targets):
                    yield node.value


def stray_figures(source: str) -> list[str]:
    """The numbers other than 0 and 1, and the file's own constants, that its costs contain."""
    return [
        f"line {node.lineno}: {ast.unparse(node)}"
        for expression in cost_expressions(ast.parse(source))
        for node in ast.walk(expression)
        if (isinstance(node, ast.Name) and node.id.isupper())
        or (type(getattr(node, "value", None)) in (int, float) and node.value not in (0, 1))
    ]


def test_no_other_file_holds_a_cost_figure():
    found = {path: stray_figures(path.read_text("utf-8")) for path in SOURCES}
    assert not {path: figures for path, figures in found.items() if figures}


def test_every_cost_is_used():
    nodes = (node for path in SOURCES for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    used = {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "costs"
    }
    assert used == {name for name in vars(costs) if not name.startswith("__")}


@pytest.mark.parametrize(
    "template",
    [
        "java('void run()', work={})",
        "vm().scheduler.spend(count >> {})",
        "self.meter({} * count)",
        "vm().allocate(size={})",
        "heap.charge_host_unchecked(max(count, 0) // {})",
        "instance_bytes, host_instance_bytes = 0, {}",
        "instance_bytes: ClassVar[int] = {}",
        "scope['fuel'] -= {}",
        "def heap_bytes(self): return 1 + {}",
    ],
)
def test_a_stray_figure_is_found(template):
    for figure in ("4", "0.5", "_OWN_WORK"):
        assert stray_figures(template.format(figure)) == [f"line 1: {figure}"]
    assert not stray_figures(template.format("costs.DRAW_CALL"))
