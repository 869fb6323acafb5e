"""Prints the signatures of the `kifu` package. To hold new names too, run:

python -m tests.baseline.python_api > tests/baseline/python-api.txt
"""

import importlib
import inspect
import pkgutil

import kifu
from tests.baseline.signatures import describe, members


def names():
    for module in sorted(each.name for each in pkgutil.iter_modules(kifu.__path__) if not each.name.startswith("_")):
        imported = importlib.import_module(f"kifu.{module}")
        for name in imported.__all__:
            yield f"kifu.{module}:{name}"
            if inspect.isclass(value := getattr(imported, name)):
                yield from (f"kifu.{module}:{name}.{member}" for member in members(value))


if __name__ == "__main__":
    for name in names():
        print(describe(name, typed=True))
