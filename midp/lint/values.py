"""What type inference knows about an expression: the set of the kinds of value that it can have.

A container is identified by the expression that makes it. Every variable that can hold it shares
one `Container`, so that a write through one of them is seen through all.
"""

import enum
from collections import defaultdict
from collections.abc import Hashable, Iterable


class Kind(enum.Enum):
    INT = enum.auto()
    INT_ARRAY = enum.auto()  # numpy's, of any shape, or an element of one
    QUOTIENT = enum.auto()  # of ints. It is a float, but `x /= 2` must not hide that x was an int.
    UNKNOWN = enum.auto()


ANY_INDEX, KEYS = object(), object()
"""The slots of a container for items whose index is not known, and for a dict's keys."""


class Container:
    def __init__(self, python_type: type) -> None:
        self.type = python_type  # list, tuple, dict or set
        self.slots: dict[Hashable, set[Kind | Container]] = defaultdict(set)
        """The items, by constant index or key."""

    def at(self, index: Hashable = ANY_INDEX) -> "Values":
        if index is ANY_INDEX:
            return union(values for slot, values in self.slots.items() if slot is not KEYS)
        return self.slots[index] | self.slots[ANY_INDEX]


Values = set[Kind | Container]
INT: Values = {Kind.INT}
INT_ARRAY: Values = {Kind.INT_ARRAY}
UNKNOWN: Values = {Kind.UNKNOWN}
_FROM_INTS: Values = {Kind.INT, Kind.INT_ARRAY, Kind.QUOTIENT}


def union(sets: Iterable[Values]) -> Values:
    return set().union(*sets)


def containers(values: Values) -> list[Container]:
    return [value for value in values if isinstance(value, Container)]


def are_ints(values: Values) -> bool:
    return values <= _FROM_INTS and bool(values - {Kind.QUOTIENT})


def indexed(values: Values, index: Hashable = ANY_INDEX) -> Values:
    """The values of `x[index]`."""
    return union(each.at(index) if isinstance(each, Container) else _part(each) for each in values)


def iterated(values: Values) -> Values:
    """The values of `item` in `for item in x`."""
    dicts = [each for each in containers(values) if each.type is dict]
    return indexed(values.difference(dicts)) | union(each.slots[KEYS] for each in dicts)


def reachable(values: Values) -> Values:
    """The values, their items, the items of those, and so on."""
    found, pending = set(values), containers(values)
    while pending:
        new = pending.pop().at() - found
        found |= new
        pending += containers(new)
    return found


def combine(left: Kind, right: Kind) -> Kind:
    """The result of an operator other than `/`."""
    return max(left, right, key=lambda kind: kind.value)


def _part(kind: Kind) -> Values:
    return UNKNOWN if kind is Kind.INT else {kind}


class Memory:
    """Makes containers, and adds to sets of values. Nothing is ever removed from one."""

    def __init__(self) -> None:
        self.changed = False
        self._containers: dict[Hashable, Container] = {}

    def add(self, place: Values, values: Values) -> None:
        if not values <= place:
            place |= values
            self.changed = True

    def make(self, origin: Hashable, python_type: type, slots: dict[Hashable, Values]) -> Values:
        """The one container that stands for all that `origin` makes, with these items added."""
        container = self._containers.setdefault((origin, python_type), Container(python_type))
        for slot, values in slots.items():
            self.add(container.slots[slot], values)
        return {container}

    def write(self, owners: Values, index: Hashable, values: Values) -> None:
        """`owner[index] = value`. An array of ints stays one, whatever is written to it."""
        for container in containers(owners):
            self.add(container.slots[index], values)
        if Kind.UNKNOWN in owners:
            self.escape(values)

    def shuffle(self, owners: Values) -> None:
        """The items of these lists may have changed places."""
        for container in containers(owners):
            if container.type is list:
                self.add(container.slots[ANY_INDEX], container.at())

    def escape(self, values: Values) -> None:
        """Code that is not followed has these values, and may put anything in them."""
        for container in containers(reachable(values)):
            if container.type is not tuple:
                self.add(container.slots[ANY_INDEX], UNKNOWN)
            if container.type is dict:
                self.add(container.slots[KEYS], UNKNOWN)
