"""Fails unless the installed kifu serves each script of the web client and of its library as this checkout has it."""

import asyncio
import sys
import tempfile
from pathlib import Path

import httpx
from starlette.applications import Starlette
from starlette.routing import Mount

import api
from kifu.server import create_app

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = {"static": ROOT / "api/web/static", "static/kifu": ROOT / "clients/js/kifu"}


async def main(database):
    if Path(api.__file__).is_relative_to(ROOT):
        sys.exit("This must run against an installed kifu, not the checkout.")
    kifu = create_app(database=database)
    host = Starlette(routes=[Mount("/games", kifu)])
    transport = httpx.ASGITransport(host)
    async with kifu.lifespan(host), httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        for prefix, folder in FOLDERS.items():
            scripts = [script.relative_to(folder).as_posix() for script in folder.rglob("*.js")]
            assert scripts, folder
            for script in scripts:
                reply = await client.get(f"/games/{prefix}/{script}")
                assert reply.content == (folder / script).read_bytes(), f"{prefix}/{script}: {reply.status_code}"
            print(f"It serves {len(scripts)} scripts under /games/{prefix}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as store:
        asyncio.run(main(Path(store) / "kifu.db"))
