"""Prints what the server makes of a sign-up list."""

import shlex
from typing import Any

import click

from api.cli.terminal import printable
from api.cli.tournament.output import print_rows

_OTHER_ENCODINGS = 4


def _warnings(row: Any) -> str:
    return " ".join(each["text"] for each in row["warnings"])


def _outcome(row: Any) -> str:
    return "unsure" if row["unsure"] else row["outcome"].lower().replace("_", " ")


def _reading(preview: Any) -> list[tuple[str, str]]:
    facts = [("Sheet", f"{preview['sheet']} (of {', '.join(preview['sheets'])})")] if preview["sheet"] else []
    if preview["encoding"]:
        facts.append(("Encoding", preview["encoding"]))
    others = [each for each in preview["encodings"] if each["name"] != preview["encoding"]][:_OTHER_ENCODINGS]
    facts += [("  or", f"{each['name']}: {each['sample']}") for each in others]
    facts.append(("Headings", f"line {preview['headingLine']}" if preview["headingLine"] else "none"))
    facts.append(("Names", " + ".join(preview["columns"])))
    for column in preview["allColumns"]:
        heading = f"{column['heading']}: " if column["heading"] else ""
        facts.append((f"  #{column['number']}", heading + ", ".join(column["samples"])))
    return facts


def _what_to_settle(preview: Any) -> list[str]:
    """Each open question, with the flags that answer it."""
    confirming = {
        "SHEET": ["--sheet", preview["sheet"]],
        "ENCODING": ["--encoding", preview["encoding"]],
        "HEADING_LINE": ["--heading-line", str(preview["headingLine"])],
        "COLUMNS": [word for column in preview["columns"] for word in ("--column", column)],
    }
    lines = [
        f"{question['text']} To confirm the guess: {shlex.join(confirming[question['topic']])}"
        for question in preview["questions"]
    ]
    if unsure := [str(row["line"]) for row in preview["rows"] if row["unsure"]]:
        lines.append(f"Settle each of these lines with --keep, --correct or --leave-out: {','.join(unsure)}")
    return lines


def print_preview(preview: Any) -> None:
    print_rows(_reading(preview))
    click.echo()
    rows = [(row["line"], row["name"], _outcome(row), _warnings(row)) for row in preview["rows"]]
    print_rows([("Line", "Name", "Outcome", "Warnings"), *rows])
    click.echo()
    for line in filter(None, (*_what_to_settle(preview), preview["cannotEnter"], "Nobody was entered.")):
        click.echo(printable(line))


def print_warnings(preview: Any) -> None:
    """To standard error, since the links go to standard output."""
    warned = [row for row in preview["rows"] if row["warnings"] and row["outcome"] != "ALREADY_INVITED"]
    lines = [f"Line {row['line']}, {row['name']} ({_outcome(row)}): {_warnings(row)}" for row in warned]
    for line in lines + _what_to_settle(preview):
        click.echo(printable(line), err=True)
