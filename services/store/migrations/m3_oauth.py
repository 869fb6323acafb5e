"""The tables of format 3 for oauth."""

STATEMENTS: tuple[str, ...] = ()
