"""Flags made from the settings, each with its KIFU_ environment variable."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click
import msgspec

from services.settings import Settings

Command = TypeVar("Command", bound=Callable[..., Any])


def settings_flags(*names: str) -> Callable[[Command], Command]:
    """With no names, every setting."""

    def decorate(command: Command) -> Command:
        for field in reversed(msgspec.structs.fields(Settings)):
            if field.name in names or not names:
                command = _flag(field)(command)
        return command

    return decorate


def _flag(field: msgspec.structs.FieldInfo) -> Callable[[Command], Command]:
    kind, meta = get_args(field.type)
    kinds = {int: click.IntRange(meta.ge, meta.le), float: click.FloatRange(meta.gt, min_open=True)}
    return click.option(
        f"--{field.name.replace('_', '-')}",
        type=kinds.get(kind, kind),
        default=("on" if field.default else "off") if kind is bool else field.default,
        metavar="on|off" if kind is bool else None,
        envvar=f"KIFU_{field.name.upper()}",
        help=meta.description,
        show_default=field.default != "",
        show_envvar=True,
    )
