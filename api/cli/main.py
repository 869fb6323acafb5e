"""The `kifu` command. Each subcommand imports what it needs when it runs, so the others start quickly."""

from typing import Any

import click

from api.cli import check_game, demo, keys, records, store, tournament
from api.cli.flags import settings_flags
from domain.refusal import Refusal
from services.settings import CannotStart, Settings


class _Kifu(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except CannotStart as error:
            raise click.ClickException(str(error)) from None
        except Refusal as refusal:
            raise click.ClickException(f"{refusal.reason} ({refusal.code})") from None


@click.group(cls=_Kifu, context_settings={"auto_envvar_prefix": "KIFU", "help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kifu")
def main() -> None:
    """kifu: an event-sourced server for turn-based board games."""


@main.command()
@settings_flags()
def serve(**settings: Any) -> None:
    """Run the server."""
    from api import server

    def announce(url: str) -> None:
        click.echo(
            f"kifu is serving at {url}\n"
            f"  Play in a browser   {url}/\n"
            f"  REST                {url}/docs, {url}/openapi.json\n"
            f"  GraphQL             {url}/explorer, {url}/graphql\n"
            f"""  Make a player       curl {url}/v1/players -d '{{"name": "Aki"}}'\n"""
            f"  Watch bots play     kifu demo --server {url}"
        )

    server.serve(Settings(**settings), announce)


@main.command()
@click.argument("api", type=click.Choice(["graphql", "openapi"], case_sensitive=False))
@settings_flags("games")
def schema(api: str, games: str) -> None:
    """Print the GraphQL schema or the OpenAPI document."""
    from api.contract import graphql_text, openapi_text
    from api.game_types import require_servable
    from api.games import load_games

    loaded = load_games(more=games).values()
    require_servable(loaded)
    click.echo((graphql_text if api == "graphql" else openapi_text)(loaded), nl=False)


for command in (
    check_game.check_game,
    demo.demo,
    records.verify,
    records.replay,
    store.check,
    store.rebuild,
    store.backup,
    store.restore,
    store.admin_token,
    keys.rotate_key,
    keys.rotate_secret,
    tournament.tournament,
):
    main.add_command(command)
