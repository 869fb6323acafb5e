"""Describes Python names as lines of text, and finds the changes that would break a program that uses them.

A name is `module`, `module:name` or `module:Class.member`. Its line is the name, and then its signature if it has one.
"""

import ast
import enum
import inspect
import pkgutil
import re
import typing

PACKAGES = ("api", "domain", "kifu", "services")
_LITERALS = (int, float, str, bytes, type(None))


def members(cls):
    """The public names that a class and its bases in kifu define or declare."""
    ours = [each for each in cls.__mro__ if each.__module__.partition(".")[0] in PACKAGES]
    names = {name for each in ours for name in (*vars(each), *inspect.get_annotations(each))}
    if issubclass(cls, enum.Enum):
        names.update(cls.__members__)
    return sorted(name for name in names if not name.startswith("_"))


def describe(name, *, typed):
    """The name's line, or None if it does not exist. `typed` adds the types, and the values of defaults."""
    try:
        value = pkgutil.resolve_name(name if ":" in name else f"{name}:")
    except (ImportError, AttributeError):
        return name if _is_declared(name) else None
    if not (inspect.isroutine(value) or inspect.isclass(value)) or isinstance(value, enum.EnumType):
        return name
    try:
        signature = inspect.signature(value)
    except ValueError:  # An exception with no constructor of its own.
        return name
    hints = typing.get_type_hints(_annotated_part(value)) if typed else {}
    parameters = [_parameter(each, hints, typed=typed) for each in signature.parameters.values()]
    returned = _type(hints["return"]) if "return" in hints and not inspect.isclass(value) else signature.empty
    prefix = " async" if inspect.iscoroutinefunction(value) else ""
    return f"{name}{prefix} {inspect.Signature(parameters, return_annotation=returned)}"


def _is_declared(name):
    """Whether it is an attribute that a class only annotates."""
    owner, _, member = name.rpartition(".")
    try:
        return ":" in owner and member in members(pkgutil.resolve_name(owner))
    except (ImportError, AttributeError):
        return False


def _annotated_part(value):
    return value.__init__ if inspect.isclass(value) and inspect.isfunction(value.__init__) else value


class _Source(str):
    """Text that a signature prints without quotes."""

    __repr__ = str.__str__


def _type(hint):
    """Without module paths, so that a class may move."""
    text = "None" if hint is type(None) else inspect.formatannotation(hint)
    return _Source(re.sub(r"(\w+\.)+(?=\w)|~", "", text))


def _parameter(parameter, hints, *, typed):
    default = parameter.default
    if default is not parameter.empty and not (typed and type(default) in (*_LITERALS, bool)):
        default = _Source("...")
    annotation = _type(hints[parameter.name]) if parameter.name in hints else parameter.empty
    return parameter.replace(annotation=annotation, default=default)


def breaks(baseline, *, typed):
    """What today's code breaks of a baseline's text, as sentences."""
    found = []
    for line in baseline.splitlines():
        if not line.startswith("#"):
            name = line.partition(" ")[0]
            found += [f"{name} {fault}" for fault in line_breaks(line, describe(name, typed=typed))]
    return found


def line_breaks(old_line, new_line):
    if new_line is None:
        return ["is gone"]
    if "(" not in old_line:
        return []
    if "(" not in new_line:
        return ["can no longer be called"]
    if (" async " in old_line) != (" async " in new_line):
        return ["has changed between async and plain"]
    old, new = (ast.parse(f"def _{line[line.index('(') :]}: ...").body[0] for line in (old_line, new_line))
    found = list(_argument_breaks(old.args, new.args))
    if _text(old.returns) not in (None, _text(new.returns)):
        found.append("returns another type")
    return found


class _Argument(typing.NamedTuple):
    place: int | None
    by_name: bool
    type: str | None
    default: str | None


def _text(node):
    return node and ast.unparse(node)


def _arguments(node):
    placed = node.posonlyargs + node.args
    defaults = [None] * (len(placed) - len(node.defaults)) + node.defaults + node.kw_defaults
    return {
        each.arg: _Argument(
            place=placed.index(each) if each in placed else None,
            by_name=each not in node.posonlyargs,
            type=_text(each.annotation),
            default=_text(default),
        )
        for each, default in zip(placed + node.kwonlyargs, defaults, strict=True)
    }


def _argument_breaks(old_node, new_node):
    old, new = _arguments(old_node), _arguments(new_node)
    if old_node.vararg and not new_node.vararg:
        yield "no longer takes any number of arguments"
    if old_node.kwarg and not new_node.kwarg:
        yield "no longer takes any keyword"
    for name, was in old.items():
        now = new.get(name)
        if now is None or (was.by_name and not now.by_name):
            yield f"no longer takes `{name}`"
        elif was.place not in (None, now.place):
            yield f"takes `{name}` in another place"
        elif was.default is not None and now.default is None:
            yield f"now requires `{name}`"
        elif (was.type, was.default or now.default) != (now.type, now.default):
            yield f"gives `{name}` another type or default"
    yield from (f"now requires `{name}`" for name, now in new.items() if name not in old and now.default is None)
