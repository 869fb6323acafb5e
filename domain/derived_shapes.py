"""Derives shapes, which both APIs can describe, from the events of a game, which may hold anything that msgspec reads.

docs/add-a-game.md lists what each kind of field becomes.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from enum import Enum, Flag, StrEnum
from functools import reduce
from operator import attrgetter, itemgetter, methodcaller, or_
from typing import Annotated, Any, NamedTuple, get_origin

import msgspec
from msgspec import inspect

from domain import derived_names
from domain.forms import type_info
from domain.game import Event, EventPayload, Game, Result, ScoreLine, Standing, score_key
from domain.shape import Shape, doc, union

_PLAIN = {inspect.IntType: int, inspect.FloatType: float, inspect.BoolType: bool, inspect.StrType: str}
_SPELT_AS_TEXT = (
    inspect.BytesType,
    inspect.ByteArrayType,
    inspect.MemoryViewType,
    inspect.DateTimeType,
    inspect.DateType,
    inspect.TimeType,
    inspect.TimeDeltaType,
    inspect.UUIDType,
    inspect.DecimalType,
)
_RECORDS = (inspect.StructType, inspect.DataclassType, inspect.NamedTupleType, inspect.TypedDictType)


class Derived(NamedTuple):
    """A type that a shape may hold, and the function that turns a game's value into it."""

    type: Any
    convert: Callable[[Any], Any]


class _Part(NamedTuple):
    """A field of a game's type."""

    name: str
    """As `data` spells it."""
    kind: inspect.Type
    read: Callable[[Any], Any]


def as_json(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


_JSON = Derived(Any, as_json)


class ShapeDeriver:
    """Makes the shapes of one game. Each name starts with the game's id, and is not among those that are `taken`."""

    def __init__(self, game: Game[Any], taken: Collection[str]) -> None:
        self.names: set[str] = set()
        self._game = game
        self._taken = taken
        self._unfinished: set[Any] = set()
        self._made: dict[Any, Derived] = {
            ScoreLine: Derived(ScoreLine, self._score_line),
            Standing: Derived(Standing, self._standing),
            Result: Derived(Result, lambda result: Result(tuple(map(self._standing, result.standings)))),
        }

    def event(self, kind: type[Event]) -> Derived:
        """The payload type of an event."""
        info = type_info(kind)
        assert isinstance(info, inspect.StructType)
        about = kind.__doc__ or f"The event {kind.topic} of {self._game.name}."
        return self._shape(kind.topic, about, _parts(info), base=EventPayload)

    def untyped(self) -> Derived:
        """The payload type for data that fits no other. It converts a pair of a topic and the data."""
        about = f"An event of {self._game.name} whose data has no declared type."
        parts = [_Part("topic", inspect.StrType(), itemgetter(0)), _Part("data", inspect.AnyType(), itemgetter(1))]
        return self._shape("Untyped", about, parts, base=EventPayload)

    def _of(self, kind: inspect.Type, place: str) -> Derived:
        """`place` says where the type stands, and names a shape that has no class to be named after."""
        kind = _bare(kind)
        if plain := _PLAIN.get(type(kind)):
            return Derived(plain, _unchanged)
        if isinstance(kind, _SPELT_AS_TEXT):
            return Derived(str, as_json)
        if isinstance(kind, (*_RECORDS, inspect.EnumType)):
            return self._of_class(kind)
        match kind:
            case inspect.UnionType():
                return self._choice(kind, place)
            case inspect.LiteralType():
                return _constant(kind.values)
            case inspect.SetType() | inspect.FrozenSetType():
                return _sequence(self._of(kind.item_type, place), _in_order)
            case inspect.CollectionType():
                return _sequence(self._of(kind.item_type, place))
            case inspect.TupleType(item_types=items) if items and all(each == items[0] for each in items):
                return _sequence(self._of(items[0], place))
            case inspect.TupleType():
                parts = [_Part(f"item{index}", each, itemgetter(index)) for index, each in enumerate(kind.item_types)]
                return self._shape(place, "A tuple, item by item.", parts)
            case inspect.DictType() if not isinstance(_bare(kind.value_type), inspect.AnyType):
                parts = [_Part("key", kind.key_type, itemgetter(0)), _Part("value", kind.value_type, itemgetter(1))]
                entry = self._shape(f"{place} entry", "A key and its value.", parts)
                return _sequence(entry, lambda mapping: [(key, mapping[key]) for key in _in_order(mapping)])
        return _JSON

    def _of_class(self, kind: Any) -> Derived:
        cls = kind.cls
        # No query can select a type that holds itself to its full depth.
        if cls in self._unfinished:
            return _JSON
        if cls not in self._made:
            self._unfinished.add(cls)
            about = f"A {cls.__name__} in an event of {self._game.name}."
            if isinstance(kind, inspect.EnumType):
                self._made[cls] = self._enum(cls, about)
            else:
                is_tagged = getattr(kind, "tag", None) is not None
                self._made[cls] = self._shape(cls.__name__, about, _parts(kind), is_tagged=is_tagged)
            self._unfinished.remove(cls)
        return self._made[cls]

    def _enum(self, cls: type[Enum], about: str) -> Derived:
        if issubclass(cls, Flag) or not all(derived_names.is_enum_value(each.name) for each in cls):
            return _constant([each.value for each in cls])
        made: Any = StrEnum(self._name(cls.__name__, "Data"), {each.name: each.name for each in cls})  # type: ignore[misc]
        made.__doc__ = about
        return Derived(made, lambda member: made[member.name])

    def _choice(self, kind: inspect.UnionType, place: str) -> Derived:
        members = [each for each in _members(kind) if not isinstance(each, inspect.NoneType)]
        is_optional = len(members) < len(_members(kind))
        if len(members) == 1:
            only = self._of(members[0], place)
            return _JSON if only is _JSON else Derived(only.type | None, _unless_none(only.convert))
        structs = [each for each in members if isinstance(each, inspect.StructType) and each.tag is not None]
        if len(structs) < len(members) or any(each.cls in self._unfinished for each in structs):
            return _JSON
        by_class = {get_origin(each.cls) or each.cls: self._of_class(each) for each in structs}
        choice = reduce(or_, [*(each.type for each in by_class.values()), *([None] if is_optional else [])])
        named = Annotated[choice, union(self._name(place, "Data"), "One of several shapes.")]  # type: ignore[valid-type]
        return Derived(named, _unless_none(lambda value: by_class[type(value)].convert(value)))

    def _shape(
        self, title: str, about: str, parts: Sequence[_Part], *, base: type[Shape] = Shape, is_tagged: bool = False
    ) -> Derived:
        name = self._name(title, "Event" if base is EventPayload else "Data")
        if not parts:
            filler = inspect.Metadata(inspect.BoolType(), {"description": "Always true. A GraphQL type needs a field."})
            parts = [_Part("empty", filler, lambda _: True)]
        derived = [self._of(part.kind, f"{title} {part.name}") for part in parts]
        fields: dict[str, Any] = {}
        field_names = derived_names.field_names([part.name for part in parts])
        for part, field, field_name in zip(parts, derived, field_names, strict=True):
            annotation = Annotated[field.type, doc(_description(part))]  # type: ignore[name-defined]
            attribute = derived_names.attribute(field_name, fields)
            fields[attribute] = (attribute, annotation, msgspec.field(name=field_name))
        shape = msgspec.defstruct(
            name, fields.values(), bases=(base,), namespace={"__doc__": about}, frozen=True, tag=is_tagged or None
        )
        steps = [(part.read, field.convert) for part, field in zip(parts, derived, strict=True)]
        return Derived(shape, lambda value: shape(*(convert(read(value)) for read, convert in steps)))

    def _name(self, title: str, suffix: str) -> str:
        name = derived_names.type_name(self._game.id, title, suffix, taken={*self._taken, *self.names})
        self.names.add(name)
        return name

    def _standing(self, standing: Standing) -> Standing:
        return msgspec.structs.replace(standing, breakdown=tuple(map(self._score_line, standing.breakdown)))

    def _score_line(self, line: ScoreLine) -> ScoreLine:
        name = line.name
        # The game only has to know the lines of its result.
        with suppress(LookupError):
            name = self._game.score_line_name(name)
        return ScoreLine(name, line.points, line.key or score_key(line.name))


def _parts(record: Any) -> list[_Part]:
    """The fields of a struct, a dataclass, a NamedTuple or a TypedDict. One that can be absent becomes optional."""
    is_dict = isinstance(record, inspect.TypedDictType)
    parts = []
    for field in record.fields:
        has_default = field.default is not msgspec.NODEFAULT or field.default_factory is not msgspec.NODEFAULT
        kind = field.type if field.required or has_default else inspect.UnionType((field.type, inspect.NoneType()))
        read = methodcaller("get", field.name) if is_dict else attrgetter(field.name)
        parts.append(_Part(field.encode_name, kind, read))
    return parts


def _bare(kind: inspect.Type) -> inspect.Type:
    return _bare(kind.type) if isinstance(kind, inspect.Metadata) else kind


def _members(kind: inspect.Type) -> list[inspect.Type]:
    kind = _bare(kind)
    return [inner for each in kind.types for inner in _members(each)] if isinstance(kind, inspect.UnionType) else [kind]


def _description(part: _Part) -> str:
    given = part.kind.extra_json_schema if isinstance(part.kind, inspect.Metadata) else None
    return str((given or {}).get("description") or f"Its `{part.name}`.")


def _unchanged(value: Any) -> Any:
    return value


def _unless_none(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: None if value is None or value is msgspec.UNSET else convert(value)


def _constant(values: Sequence[Any]) -> Derived:
    """For a field that holds one of these values."""
    kinds = {type(value) for value in values if value is not None}
    if kinds not in ({int}, {str}, {bool}):
        return _JSON
    return Derived(kinds.pop() | None if None in values else kinds.pop(), as_json)


def _sequence(item: Derived, items_of: Callable[[Any], Any] = _unchanged) -> Derived:
    return Derived(tuple[item.type, ...], lambda value: tuple(map(item.convert, items_of(value))))  # type: ignore[name-defined]


def _in_order(values: Collection[Any]) -> list[Any]:
    """Sorted, since the order of a set differs between processes, and that of a dict once it has been stored."""
    return sorted(values, key=lambda value: (value if isinstance(value, int) else 0, msgspec.json.encode(value)))
