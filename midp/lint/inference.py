"""Infers which of a game's expressions are certainly ints, and which are certainly sets.

The rules need both: `/` between two ints makes a float, and a set's order is not repeatable.

A variable is an int if every value assigned to it anywhere is, and so is an item of a container.
An expression of unknown type is not an int.
"""

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterable

from midp.lint.imports import Imports
from midp.lint.library import Library, constant_index
from midp.lint.numpy_floats import NumpyRules
from midp.lint.program import (
    Definition,
    Function,
    Program,
    Variable,
    bind,
    defaults,
    last_name,
    parameters,
    unpacks,
)
from midp.lint.values import (
    ANY_INDEX,
    INT,
    KEYS,
    UNKNOWN,
    Container,
    Kind,
    Memory,
    Values,
    are_ints,
    combine,
    containers,
    indexed,
    iterated,
    union,
)

_MIDP_FIELDS = {"x", "y", "vx", "vy", "time", "radius", "mass", "normal", "rest", "paths"}
"""`ball.x` may be a field of midp's own, even if the game has an int called x."""
_DISPLAYS: dict[type, type] = {
    **dict.fromkeys((ast.List, ast.ListComp, ast.GeneratorExp), list),
    **dict.fromkeys((ast.Set, ast.SetComp), set),
    ast.Tuple: tuple,
}


class TypeInference:
    """Evaluates every node of the game, again and again, until no set of values grows."""

    def __init__(self, program: Program, imports: Imports, numpy: NumpyRules) -> None:
        self._program, self._imports, self._memory = program, imports, Memory()
        self._library = Library(self._memory, numpy, self._values_of)
        self._values: dict[ast.AST, Values] = {}
        self._variables: dict[Variable, Values] = defaultdict(set)
        built_in = {("attribute", "frame"), ("attribute", "fps")}  # Game's own
        self._variables.update({variable: set(INT) for variable in built_in})
        self._known = {*program.stores, *built_in}
        self._known |= {("attribute", name) for name in program.functions}
        self._memory.changed = True
        while self._memory.changed:
            self._memory.changed = False
            for node in reversed(program.scopes):  # children first, in the order of the source
                if not isinstance(node, ast.expr):
                    self._execute(node)
                elif not isinstance(getattr(node, "ctx", None), ast.Store):
                    self._values[node] = self._evaluate(node)

    def is_int(self, node: ast.expr) -> bool:
        """Whether `node` is an int, or a numpy array of them. It may be an assignment's target."""
        return are_ints(self._evaluate(node))

    def is_set(self, node: ast.expr) -> bool:
        values = self._values_of(node)
        return bool(values) and all(getattr(each, "type", None) is set for each in values)

    def _values_of(self, node: ast.AST) -> Values:
        return self._values.get(node, set())

    # Statements

    def _execute(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets, value):
                for target in targets:
                    self._assign(target, self._values_of(value))
            case ast.AnnAssign(target, annotation, value):
                if value:
                    self._assign(target, self._values_of(value))
                if not value or _has_fields(self._program.parent[node]):
                    self._assign(target, self._annotated(annotation))
            case ast.AugAssign(target, operator, value):
                before, operand = self._evaluate(target), self._values_of(value)
                after = self._operate(node, before, operator, operand)
                for container in containers(before):  # which change in place
                    if container.type is not tuple:
                        self._memory.write({container}, ANY_INDEX, indexed(after))
                self._assign(target, after)
            case ast.For(target, items) | ast.comprehension(target, items):
                self._assign(target, iterated(self._values_of(items)))
            case ast.AsyncFor(target) | ast.withitem(_, ast.expr() as target):
                self._assign(target, UNKNOWN)
            case ast.Match(subject):  # its patterns bind names that are not followed
                self._memory.escape(self._values_of(subject))
            case ast.Return(ast.expr() as value) if scopes := self._program.scopes[node]:
                self._add(("result", getattr(scopes[0], "name", "")), self._values_of(value))
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                self._enter(node)
                if any(last_name(each).endswith("property") for each in node.decorator_list):
                    self._add(("attribute", name), self._variables["result", name])
                else:
                    self._add(("attribute", name), UNKNOWN)

    def _add(self, variable: Variable, values: Values) -> None:
        self._memory.add(self._variables[variable], values)

    def _assign(self, target: ast.expr, values: Values) -> None:
        match target:
            case ast.Name() | ast.Attribute():
                for variable in self._program.targets(target):
                    self._add(variable, values)
            case ast.Subscript(owner, ast.Slice()):
                self._memory.shuffle(self._values_of(owner))
                self._memory.write(self._values_of(owner), ANY_INDEX, iterated(values))
            case ast.Subscript(owner, index):
                self._memory.write(self._values_of(owner), constant_index(index), values)
                self._memory.write(self._values_of(owner), KEYS, self._values_of(index))
            case ast.Tuple(parts) | ast.List(parts):
                ordered: Values = {c for c in containers(values) if c.type in (list, tuple)}
                for slot, part in zip(_positions(parts), parts, strict=True):
                    self._assign(part, indexed(ordered, slot) | iterated(values - ordered))
            case ast.Starred(rest):
                self._assign(rest, self._memory.make(target, list, {ANY_INDEX: values}))

    def _enter(self, function: Function) -> None:
        """Give the parameters what no call that is followed passes: defaults, and the unknown."""
        called_as = getattr(function, "name", "")
        implicit = called_as.startswith("__") and called_as.endswith("__")
        uses = [] if implicit else self._program.uses.get(called_as, [])
        calls = [self._program.call_of(use) for use in uses]
        passed = [set(bind(call, function).values()) if call else set() for call in calls]
        only_plain_calls = calls and all(call and not unpacks(call) for call in calls)
        default_values = defaults(function)
        for parameter in parameters(function):
            name = parameter.arg
            if parameter.annotation:
                self._add((function, name), self._annotated(parameter.annotation))
            elif not only_plain_calls:
                self._add((function, name), UNKNOWN)
            elif not all(name in names for names in passed):
                default = default_values.get(name)
                self._add((function, name), self._values_of(default) if default else UNKNOWN)

    def _annotated(self, annotation: ast.expr) -> Values:
        match annotation:
            case ast.Name("int"):
                return INT
            case ast.Subscript(generic, inside):
                parts = inside.elts if isinstance(inside, ast.Tuple) else [inside]
                match last_name(generic).lower(), parts:
                    case ("list" | "sequence", [item]) | ("tuple", [item, ast.Constant()]):
                        item_values = self._annotated(item)
                        return self._memory.make(annotation, list, {ANY_INDEX: item_values})
                    case "tuple", _:
                        items = enumerate(map(self._annotated, parts))
                        return self._memory.make(annotation, tuple, dict(items))
                    case "dict" | "mapping", [_, _]:
                        entry = zip((KEYS, ANY_INDEX), map(self._annotated, parts), strict=True)
                        return self._memory.make(annotation, dict, dict(entry))
        return UNKNOWN

    # Expressions

    def _evaluate(self, node: ast.expr) -> Values:
        values_of = self._values_of
        match node:
            case ast.Constant(None):
                return set()  # a placeholder, which cannot be divided or indexed
            case ast.Constant(value):
                return INT if isinstance(value, int) else UNKNOWN
            case ast.Name() | ast.Attribute():
                return self._read(node)
            case ast.Subscript(owner, index):
                return self._subscript(node, values_of(owner), index)
            case ast.Compare() | ast.JoinedStr() | ast.FormattedValue() | ast.UnaryOp(ast.Not()):
                return UNKNOWN
            case ast.UnaryOp(_, operand):
                return values_of(operand)
            case ast.BinOp(left, operator, right):
                return self._operate(node, values_of(left), operator, values_of(right))
            case ast.IfExp(_, body, otherwise):
                return values_of(body) | values_of(otherwise)
            case ast.BoolOp(_, operands):
                return union(map(values_of, operands))
            case ast.NamedExpr(target, value):
                self._assign(target, values_of(value))
                return values_of(value)
            case ast.Starred(items):
                return iterated(values_of(items))
            case ast.Call():
                return self._call(node)
            case ast.Lambda():
                self._enter(node)
            case ast.Yield() | ast.YieldFrom() if scopes := self._program.scopes[node]:
                self._add(("result", getattr(scopes[0], "name", "")), UNKNOWN)
        if (made := self._display(node)) is not None:
            return made
        self._memory.escape(union(map(values_of, ast.iter_child_nodes(node))))
        return UNKNOWN

    def _read(self, node: ast.Name | ast.Attribute) -> Values:
        variable = self._program.variable(node)
        if last_name(node) == "raw" and isinstance(node, ast.Attribute):
            return INT
        if variable not in self._known or self._imports.is_from_library(node):
            return UNKNOWN
        match node:
            case ast.Attribute(owner, name) if name in _MIDP_FIELDS and last_name(owner) != "self":
                return self._variables[variable] | UNKNOWN
        return self._variables[variable]

    def _subscript(self, node: ast.Subscript, owners: Values, index: ast.expr) -> Values:
        if isinstance(node.ctx, ast.Del):
            self._memory.shuffle(owners)
        if not isinstance(index, ast.Slice):
            return indexed(owners, constant_index(index))
        sequences = set[Kind | Container](containers(owners))
        copy = sequences and self._memory.make(node, list, {ANY_INDEX: indexed(sequences)})
        return copy | indexed(owners - sequences)

    def _display(self, node: ast.expr) -> Values | None:
        """The container that a literal or a comprehension makes."""
        entries: Iterable[tuple[Hashable, Values]]
        match node:
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                entries = zip(_positions(items), map(self._values_of, items), strict=True)
            case ast.ListComp(item) | ast.SetComp(item) | ast.GeneratorExp(item):
                entries = [(ANY_INDEX, self._values_of(item))]
            case ast.DictComp(key, item):
                entries = self._entries(key, item)
            case ast.Dict(keys, items):
                pairs = zip(keys, items, strict=True)
                entries = [entry for pair in pairs for entry in self._entries(*pair)]
            case _:
                return None
        slots: dict[Hashable, Values] = defaultdict(set)
        for slot, values in entries:
            slots[slot] |= values
        return self._memory.make(node, _DISPLAYS.get(type(node), dict), slots)

    def _entries(self, key: ast.expr | None, item: ast.expr) -> list[tuple[Hashable, Values]]:
        values = self._values_of(item)
        if key is None:  # **item
            return [(KEYS, iterated(values)), (ANY_INDEX, indexed(values))]
        return [(KEYS, self._values_of(key)), (constant_index(key), values)]

    def _operate(self, node: ast.AST, left: Values, op: ast.operator, right: Values) -> Values:
        lefts, rights = ([x for x in side if isinstance(x, Kind)] for side in (left, right))
        result: Values = {combine(a, b) for a in lefts for b in rights}
        if isinstance(op, ast.Div):
            return {kind if kind is Kind.UNKNOWN else Kind.QUOTIENT for kind in result}
        for ours, others in ((left, right), (right, left)):
            for container in containers(ours):
                if container.type is dict or Kind.INT_ARRAY in others or isinstance(op, ast.Mod):
                    self._memory.escape(ours | others)
                    result |= UNKNOWN
                else:  # repeated, joined, or a set's operator
                    joined = set() if isinstance(op, ast.Mult) else iterated(others)
                    slots: dict[Hashable, Values] = {ANY_INDEX: container.at() | joined}
                    result |= self._memory.make(node, container.type, slots)
        return result

    def _call(self, call: ast.Call) -> Values:
        owners = (
            self._values_of(call.func.value) if isinstance(call.func, ast.Attribute) else UNKNOWN
        )
        result = union(self._library.container_method(call, each) for each in containers(owners))
        if Kind.INT_ARRAY in owners:
            result |= self._library.array_method(call)
        if not owners & {Kind.INT, Kind.QUOTIENT, Kind.UNKNOWN}:
            return result
        if not self._imports.calls_game(call):
            return result | self._library.function(call)
        name = last_name(call.func)
        for function in self._program.functions[name]:
            self._pass_arguments(call, function)
        return result | self._variables["result", name]

    def _pass_arguments(self, call: ast.Call, function: Definition) -> None:
        bound = bind(call, function)
        annotated = {each.arg for each in parameters(function) if each.annotation}
        for argument in (*call.args, *(keyword.value for keyword in call.keywords)):
            values = self._values_of(argument)
            if argument not in bound:
                self._memory.escape(values)
            elif bound[argument] in annotated:
                self._add((function, bound[argument]), set(containers(values)))
            else:
                self._add((function, bound[argument]), values)


def _positions(items: list[ast.expr]) -> list[Hashable]:
    """The index of each item of a list or tuple. After a `*` it is not known."""
    stars = (index for index, item in enumerate(items) if isinstance(item, ast.Starred))
    known = next(stars, len(items))
    return [index if index < known else ANY_INDEX for index in range(len(items))]


def _has_fields(node: ast.AST) -> bool:
    """Whether `node` is a dataclass or the like, whose constructor can replace the defaults."""
    if not isinstance(node, ast.ClassDef):
        return False
    return bool(node.decorator_list) or "NamedTuple" in map(last_name, node.bases)
