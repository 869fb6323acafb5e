"""The tables of format 3 for meeting."""

STATEMENTS: tuple[str, ...] = ()
