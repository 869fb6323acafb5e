"""The two schemas, as the files that are served and committed."""

from collections.abc import Collection
from typing import Any

import msgspec

from api.graphql.schema import build_schema
from api.operations import OPERATIONS
from api.rest.openapi import openapi
from domain.game import Game


def graphql_text(games: Collection[Game[Any]]) -> str:
    return f"{build_schema(OPERATIONS, games)}\n"


def openapi_text(games: Collection[Game[Any]]) -> str:
    return f"{msgspec.json.format(msgspec.json.encode(openapi(OPERATIONS, games)), indent=1).decode()}\n"
