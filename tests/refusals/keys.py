"""Finds every refusal in the source, with its key.

`python -m tests.refusals.keys` brings docs/refusal-keys.md up to date. It never drops a key: clients rely on them.
"""

import ast
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs/refusal-keys.md"

_FOLDERS = ("api", "domain", "services")
_REACH_NO_CLIENT = ("api/cli/", "services/authoring/", "domain/refusal.py")
_MAKERS = {
    "Refusal": None,
    "illegal": "ILLEGAL_MOVE",
    "invalid": "INVALID_INPUT",
    "forbidden": "FORBIDDEN",
    "wrong_status": "WRONG_STATUS",
}
# Yokohama words a refusal as a `Bar`, whose key it passes on.
_PASSED_ON = "bar.key"
_KEY = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_ROW = re.compile(r"^\| `([^`]+)` \|", re.MULTILINE)
_TOP = """# Refusal keys

Every `key` that a refusal of kifu or of its own games can have. [Errors](errors.md) explains keys and codes.
`python -m tests.refusals.keys` generates this page from the source. The sentence is an example, with … for what is
filled in. A cell is empty where the source puts the code or the sentence together in several steps.

| Key | Code | Sentence |
|---|---|---|
"""


class Site(NamedTuple):
    """A place in the source that makes a refusal."""

    where: str
    key: str | None
    """None unless it is a literal in kebab case."""
    code: str | None
    sentence: str | None


def sites():
    paths = sorted(path.relative_to(ROOT).as_posix() for each in _FOLDERS for path in (ROOT / each).rglob("*.py"))
    return sites_in({path: (ROOT / path).read_bytes() for path in paths if not path.startswith(_REACH_NO_CLIENT)})


def sites_in(sources):
    """`sources` goes from a file's name to its text."""
    return [site for name, text in sources.items() for site in _sites_of(name, ast.parse(text))]


def _sites_of(name, tree):
    makers, nodes = _makers(tree), list(ast.walk(tree))
    bindings = [node for node in nodes if isinstance(node, ast.Assign | ast.comprehension)]
    for call in (node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) in makers):
        key = next((each.value for each in call.keywords if each.arg == "key"), ast.Constant(None))
        if ast.unparse(key) == _PASSED_ON:
            continue
        for known in _rows(key, bindings) or [{}]:
            literal = known.get(getattr(key, "id", None), key)
            is_sound = isinstance(literal, ast.Constant) and _KEY.fullmatch(str(literal.value))
            parts = _parts(call, _assigned(bindings, before=call.lineno) | known)
            code = makers[ast.unparse(call.func)] or _code(parts)
            yield Site(f"{name}:{call.lineno}", literal.value if is_sound else None, code, _sentence(parts))


def _rows(key, bindings):
    """For a key that a comprehension takes from a table in the same file: each row, by the names of its columns."""
    for loop in (each for each in bindings if isinstance(each, ast.comprehension)):
        columns = [ast.unparse(each) for each in getattr(loop.target, "elts", ())]
        table = _assigned(bindings, before=loop.target.lineno).get(ast.unparse(loop.iter))
        if ast.unparse(key) in columns and loop.target.lineno >= key.lineno and isinstance(table, ast.Tuple):
            return [dict(zip(columns, row.elts, strict=True)) for row in table.elts]
    return []


def _assigned(bindings, before):
    """What was last assigned to each name, above that line."""
    above = (each for each in bindings if isinstance(each, ast.Assign) and each.lineno < before)
    return {
        each.targets[0].id: each.value
        for each in sorted(above, key=lambda each: each.lineno)
        if isinstance(each.targets[0], ast.Name)
    }


def _parts(call, values):
    """The nodes of a call's arguments. An argument that is a name, or `_(name)`, stands for that name's value."""
    named = (values.get(ast.unparse(each).removeprefix("_(").removesuffix(")"), each) for each in call.args)
    return [node for argument in named for node in ast.walk(argument)]


def _code(parts):
    return next(
        (node.attr for node in parts if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "Code"), None
    )


def _makers(tree):
    """From each name under which this file can make a refusal to the code that it implies, if it implies one."""
    makers = {"Bar": "ILLEGAL_MOVE"}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module == "domain.refusal":
            makers |= {each.asname or each.name: _MAKERS[each.name] for each in node.names if each.name in _MAKERS}
        elif isinstance(node, ast.ImportFrom) and node.module == "domain":
            for module in (each.asname or each.name for each in node.names if each.name == "refusal"):
                makers |= {f"{module}.{name}": code for name, code in _MAKERS.items()}
        elif isinstance(node, ast.ClassDef) and "Refusal" in map(ast.unparse, node.bases):
            makers["super().__init__"] = None
    return makers


def _sentence(parts):
    """The first text that reads as a sentence, with … for what is filled in."""
    for node in parts:
        pieces = node.values if isinstance(node, ast.JoinedStr) else [node] if isinstance(node, ast.Constant) else []
        text = "".join(str(part.value) if isinstance(part, ast.Constant) else "…" for part in pieces)
        if " " in text.strip() and not text[0].islower():
            return re.sub(r"\{[^}]*\}", "…", text)
    return None


def page(found):
    by_key = defaultdict(list)
    for site in filter(lambda each: each.key, found):
        by_key[site.key].append(site)
    return _TOP + "".join(_row(key, by_key[key]) for key in sorted(by_key))


def _row(key, found):
    codes = ", ".join(sorted({f"`{site.code}`" for site in found if site.code}))
    sentence = min((site.sentence for site in found if site.sentence), default="").replace("|", r"\|")
    return f"| `{key}` | {codes} | {sentence} |\n"


def vanished(listed, found):
    """The keys on a page that no refusal has any more."""
    return sorted(set(_ROW.findall(listed)) - {site.key for site in found})


if __name__ == "__main__":
    found = sites()
    if PAGE.exists() and (gone := vanished(PAGE.read_text("utf-8"), found)):
        sys.exit(f"No refusal has these keys any more, and clients rely on them: {', '.join(gone)}")
    PAGE.write_text(page(found), "utf-8")
