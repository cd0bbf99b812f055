"""CLDC 1.1 and MIDP 2.0 for jars. Importing this package declares every class in it."""

import pkgutil
from importlib import import_module

# Every other class extends Object, so that comes first.
import_module(f"{__name__}.java.lang.object")
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
