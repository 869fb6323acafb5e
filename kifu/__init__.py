"""kifu's Python API. docs/python-api.md describes it.

- `kifu.game` has all that a game needs.
- `kifu.engine` plays matches in process.
- `kifu.testing` checks a game against the protocol.
- `kifu.server` is the server as an ASGI app.

Importing this package imports none of them, so that the `kifu` command can choose where its own packages come from.
"""
