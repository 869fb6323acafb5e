"""Flags made from the settings, each with its KIFU_ environment variable."""

import math
from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click
import msgspec

from services.settings import Settings

Command = TypeVar("Command", bound=Callable[..., Any])

_DAY = 24 * 60 * 60


class _Seconds(click.FloatRange):
    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        # It compares as false with both bounds, so the range lets it through.
        if math.isnan(seconds):
            self.fail(f"{value!r} is not a number of seconds.", param, ctx)
        return seconds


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
    kinds = {int: click.IntRange(meta.ge, meta.le), float: _Seconds(meta.gt, _DAY, min_open=True)}
    # A switch that is off by default may stand alone: --dev means --dev on.
    bare: dict[str, Any] = {"is_flag": False, "flag_value": "on"} if field.default is False else {}
    return click.option(
        f"--{field.name.replace('_', '-')}",
        type=kinds.get(kind, kind),
        default=("on" if field.default else "off") if kind is bool else field.default,
        metavar="on|off" if kind is bool else None,
        envvar=f"KIFU_{field.name.upper()}",
        help=meta.description,
        show_default=field.default != "",
        show_envvar=True,
        **bare,
    )
