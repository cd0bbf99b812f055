"""The base of what `run`, `verify` and `compare` return, and watched values as JSON."""

import dataclasses
import enum
import math
from collections.abc import Iterable, Mapping
from typing import Any


class Result:
    """A dataclass whose fields are the keys of `--json`: `result.frames` or `result["frames"]`."""

    def as_json(self) -> dict[str, Any]:
        """The fields as plain values: what `--json` prints."""
        fields = dataclasses.fields(self)  # type: ignore[arg-type]
        return {field.name: jsonable(getattr(self, field.name)) for field in fields}

    def __getitem__(self, key: str) -> Any:
        return self.as_json()[key]

    def _repr_html_(self) -> str:
        """For notebooks: a table of the fields, without those that are None or empty."""
        from midp.util.markup import json_table, notebook_output

        shown = {name: it for name, it in self.as_json().items() if it not in (None, [], {})}
        return notebook_output(type(self).__name__, json_table(shown))


def jsonable(value: Any) -> Any:
    """Fixed point becomes a float, which holds it exactly. NaN and the infinities become text."""
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, bool | int | str):
        return value
    if hasattr(value, "tolist"):
        return jsonable(value.tolist())
    if hasattr(value, "__float__"):
        return float(value) if math.isfinite(value) else str(float(value))
    if isinstance(value, Mapping):
        return {str(key): jsonable(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        return Result.as_json(value)  # type: ignore[arg-type]
    if isinstance(value, set | frozenset):
        return sorted(map(jsonable, value), key=ascii)
    return [jsonable(item) for item in value] if isinstance(value, Iterable) else str(value)
