"""What the server offers."""

from typing import Annotated, Any

import msgspec
from msgspec import inspect

from api.operation import query
from api.reach import Reach
from domain import game as protocol
from domain.game_catalogue import languages_of, translated
from domain.shape import Shape, doc, timestamp
from domain.signature import public_jwk
from services.ambient import iso
from services.bootstrap import Services
from services.players.caller import Caller

_TYPES = {inspect.BoolType: "boolean", inspect.IntType: "integer"}


class GameOption(Shape, frozen=True):
    """One key of a game's `options`."""

    name: Annotated[str, doc("The key.")]
    description: Annotated[str, doc("What it does.")]
    type: Annotated[str, doc("boolean, integer or string.")]
    default: Annotated[Any, doc("Its value when it is left out.")]
    choices: Annotated[tuple[str, ...], doc("The values that a string may have.")]


class Game(Shape, frozen=True):
    """A game that this server referees."""

    id: Annotated[str, doc("Send it as `game`.")]
    name: Annotated[str, doc("Its title.")]
    min_seats: Annotated[int, doc("The fewest seats of a match.")]
    max_seats: Annotated[int, doc("The most seats of a match.")]
    rules_version: Annotated[int, doc("The version of its rules that new matches get.")]
    options: Annotated[tuple[GameOption, ...], doc("What a match may choose.")]
    daily_challenge: Annotated[bool, doc("Whether it has a daily challenge.")]
    languages: Annotated[tuple[str, ...], doc("The values of `lang` that its texts come in, such as en and fr.")]


class ServerTime(Shape, frozen=True):
    """The server's clock, against which deadlines count."""

    now: Annotated[str, timestamp("In ISO 8601.")]


class ServerKey(Shape, frozen=True):
    """The public half of a key that signs receipts and records, as a JWK."""

    kty: Annotated[str, doc("Always OKP.")]
    crv: Annotated[str, doc("Always Ed25519.")]
    x: Annotated[str, doc("The public key, in base64url.")]
    kid: Annotated[str, doc("The id by which a signature names it. It equals `x`.")]
    alg: Annotated[str, doc("Always EdDSA.")]
    use: Annotated[str, doc("Always sig.")]


class ServerKeySet(Shape, frozen=True):
    """The server's public keys, as a JWK Set."""

    keys: Annotated[tuple[ServerKey, ...], doc("The one that signs now comes first. Past ones stay for good.")]


def _option(game: protocol.Game[Any], field: inspect.Field) -> GameOption:
    kind, description = field.type, ""
    if isinstance(kind, inspect.Metadata):
        description = translated(game, (kind.extra_json_schema or {}).get("description", ""))
        kind = kind.type
    choices = kind.cls.__members__ if isinstance(kind, inspect.EnumType) else game.choices(field.encode_name)
    default = None if field.default is msgspec.NODEFAULT else msgspec.to_builtins(field.default)
    return GameOption(field.encode_name, description, _TYPES.get(type(kind), "string"), default, tuple(choices))


def _described(game: protocol.Game[Any]) -> Game:
    form = inspect.type_info(game.options_type)
    assert isinstance(form, inspect.StructType)
    options = tuple(_option(game, field) for field in form.fields)
    return Game(
        id=game.id,
        name=game.name,
        min_seats=game.min_seats,
        max_seats=game.max_seats,
        rules_version=game.rules_version,
        options=options,
        daily_challenge=game.daily_options is not None,
        languages=tuple(languages_of(game)),
    )


@query("GET /v1/games", Reach.ANYONE)
async def games(app: Services, caller: Caller) -> tuple[Game, ...]:
    """The games, with their seat counts and options."""
    return tuple(map(_described, app.games.values()))


@query("GET /v1/time", Reach.ANYONE)
async def time(app: Services, caller: Caller) -> ServerTime:
    """The server's time."""
    return ServerTime(iso(app.clock.now()))


@query("GET /.well-known/jwks.json", Reach.ANYONE)
async def server_keys(app: Services, caller: Caller) -> ServerKeySet:
    """The public keys that check this server's signed receipts and records, past ones too."""
    return ServerKeySet(tuple(ServerKey(**public_jwk(id)) for id in await app.signer.key_ids()))
