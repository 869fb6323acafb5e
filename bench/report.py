"""The benchmark's figures as Markdown tables, and its plot."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from bench.dear_requests import ROWS
from bench.rig import Figures
from bench.versions import TODAY

_COLUMNS = {
    "moves/s": "{movesPerSecond:,.0f}",
    "server CPU per move": "{serverMsPerMove:.2f} ms",
    "database and Redis": "{storeMsPerMove:.2f} ms",
    "p50 / p99 flat out": "{p50:.0f} / {p99:.0f} ms",
    "p50 / p99 at 100 moves/s": "{pacedP50:.1f} / {pacedP99:.1f} ms",
    "server memory": "{megabytes:.0f} MiB",
    "frame": "{frameBytes:,.0f} B",
    "cores: server / stores / generator": "{serverCores:.2f} / {storeCores:.2f} / {generatorCores:.2f}",
}

_MOST_WAIT_MS = 100
_MOST_CLOCK_SECONDS = 0.5
_MOST_FROZEN_LIST_MS = 3000

Line = tuple[str, str, str, bool | None]


def _table(head: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _ratio(what: str, top: float, bottom: float, unit: str, *, least: float = 0, most: float = 0) -> Line:
    ratio, digits = top / bottom, 0 if bottom >= 50 else 2
    measured = f"{ratio:.{3 if ratio < 0.1 else 2}f} ({top:,.{digits}f} ÷ {bottom:,.{digits}f}{unit})"
    if least:
        return what, f"at least {least:g}", measured, ratio >= least
    return what, f"at most {most:g}", measured, ratio <= most


def _targets(figures: Figures) -> list[Line]:
    lines = []
    if race := figures.get("race"):
        peer, memory = race["boardgame.io, PostgreSQL"], race["boardgame.io, memory"]
        sqlite, shared = race["kifu, SQLite"], race["kifu, PostgreSQL and Redis"]
        rates = sqlite["movesPerSecond"], memory["movesPerSecond"]
        lines.append(_ratio("moves/s, kifu on SQLite ÷ peer in memory", *rates, "", least=0.8))
        rates = shared["movesPerSecond"], peer["movesPerSecond"]
        lines.append(_ratio("moves/s, kifu on PostgreSQL and Redis ÷ peer on PostgreSQL", *rates, "", least=5))
        for store, ours in (("SQLite", sqlite), ("PostgreSQL and Redis", shared)):
            for share in ("50", "99"):
                what = f"p{share} at 100 moves/s, kifu on {store} ÷ peer on PostgreSQL"
                lines.append(_ratio(what, ours[f"pacedP{share}"], peer[f"pacedP{share}"], " ms", most=1))
    for store, run in figures.get("side-by-side", {}).items():
        times = " ÷ ".join(f"{each:.2f}" for each in run["ms"].values())
        what = f"server CPU for a move on {store}, {' ÷ '.join(run['ms'])}"
        lines.append((what, "at most 0.75", f"{run['ratio']:.2f} ({times} ms)", run["ratio"] <= 0.75))
    if crowd := figures.get("spectators"):
        what = "CPU for one more of 2,000 spectators' frames ÷ stock execution"
        lines.append(_ratio(what, crowd["microseconds"], crowd["stockMicroseconds"], " µs", most=1 / 25))
        reached = f"each gets every frame, and a move reaches the last in {crowd['msToReachAll']:.0f} ms"
        # The measure fails if a frame is missing.
        lines.append(("spectators on one match", "2,000", reached, True))
    if long := figures.get("long-games"):
        lines.append(_ratio("a late Yokohama move ÷ an early one", long["lateMs"], long["earlyMs"], " ms", most=1.5))
        what = "a finished Yokohama match, cold read ÷ warm"
        lines.append(_ratio(what, long["coldMs"], long["warmMs"], " ms", most=30))
    for name, times in figures.get("full-stores", {}).items():
        what = f"{name.replace('mine', 'my matches')} with 100,000 stored matches ÷ with 10,000"
        lines.append(_ratio(what, times["100000"], times["10000"], " ms", most=1.3))
    if idle := figures.get("idle-sockets"):
        samples = idle["megabytesEachMinute"]
        what = f"memory with {idle['sockets']:,.0f} sockets on 2,500 matches, minute by minute"
        measured = f"{', '.join(f'{each:.0f}' for each in samples)} MiB, over {idle['reconnects']:,} reconnects"
        measured += f" and {idle['moves']:,} moves"
        second_half = samples[len(samples) // 2 :]
        met = max(samples) < 500 and max(second_half) <= 1.01 * second_half[0]
        lines.append((what, "under 500 MiB, and within 1% over the second half", measured, met))
    return lines


def _isolation_targets(figures: Figures) -> list[Line]:
    lines = []
    writers = figures.get("writers", {})
    for name in writers.keys() - {TODAY}:
        rates = writers[TODAY]["8"], writers[name]["8"]
        lines.append(_ratio(f"appends/s of 8 writers with 2 ms commits, today ÷ {name}", *rates, "", least=4))
    for store, rows in figures.get("fair-shares", {}).get(TODAY, {}).items():
        worst = max(row["worstMs"] for row in rows.values())
        latest = max(row["latestClockSeconds"] for row in rows.values())
        failures = sum(row["failures"] for row in rows.values())
        what = f"in {len(rows)} rows of fair shares on {store}"
        measured, met = f"{worst:,.0f} ms, {failures} requests failed", worst <= _MOST_WAIT_MS and not failures
        lines.append((f"a bystander's worst move, {what}", f"at most {_MOST_WAIT_MS} ms", measured, met))
        met = latest <= _MOST_CLOCK_SECONDS
        lines.append((f"the latest clock, {what}", f"at most {_MOST_CLOCK_SECONDS} s", f"{latest:.2f} s", met))
    if frozen := figures.get("frozen-node", {}).get(TODAY):
        for kind, most in (("Move", _MOST_WAIT_MS), ("List", _MOST_FROZEN_LIST_MS)):
            what, worst = f"the worst {kind.lower()} while another node is frozen", frozen[f"worst{kind}Ms"]
            lines.append((what, f"at most {most:,} ms", f"{worst:,.0f} ms", worst <= most))
    return lines


def _writers_table(writers: Figures) -> str:
    head = ["code", *(f"appends/s, {count} writing" for count in writers[TODAY])]
    return _table(head, [[name, *(f"{rate:,.0f}" for rate in run.values())] for name, run in writers.items()])


def _share_cells(row: Figures) -> list[str]:
    notes = {
        "cpuMsPerMove": "{:,.1f} ms of CPU for each move",
        "worstCreationMs": "a new match took up to {:,.0f} ms",
        "storedBytes": "{:,} bytes stored",
        "clocksNotFired": "{} clocks did not fire",
        "failures": "{} of the bystander's requests failed",
        "tracesLogged": "{} failures logged",
    }
    return [
        f"{row['worstMs']:,.0f} / {row['p99Ms']:,.0f} ms",
        f"{row['latestClockSeconds']:.2f} s",
        f"{row['peakMegabytes']:,.0f} MiB",
        ", ".join(f"{count} {outcome}" for outcome, count in row["outcomes"].items()),
        "; ".join(note.format(row[key]) for key, note in notes.items() if row.get(key)),
    ]


def _shares_tables(shares: Figures) -> list[str]:
    columns = ["code", "a bystander's worst / p99 move", "latest clock", "peak memory", "the caller got", "also"]
    tables = []
    for store, names in shares[TODAY].items():
        rows = [
            [str(ROWS[name].__doc__) if version == TODAY else "", version, *_share_cells(stores[store][name])]
            for name in names
            for version, stores in shares.items()
        ]
        tables.append(_table([f"on {store}, one caller", *columns], rows))
    return tables


def _frozen_table(frozen: Figures) -> str:
    rows = []
    for name, run in frozen.items():
        waits = f"{run['worstMoveMs']:,.0f} ms", f"{run['worstListMs']:,.0f} ms"
        rows.append([name, *waits, str(run["unavailable"]), "no" if run["gaveUp"] else "yes"])
    return _table(["code", "worst move beside a frozen node", "worst list", "replies of 503", "all were served"], rows)


def markdown(figures: Figures) -> str:
    targets = [[*words, "yes" if met else "**no**"] for *words, met in _targets(figures) + _isolation_targets(figures)]
    tables = [_table(["measure", "target", "measured", "met"], targets)]
    if race := figures.get("race"):
        rows = [[name, *(cell.format_map(run) for cell in _COLUMNS.values())] for name, run in race.items()]
        tables.append(_table(["server", *_COLUMNS], rows))
    if writers := figures.get("writers"):
        tables.append(_writers_table(writers))
    if shares := figures.get("fair-shares"):
        tables += _shares_tables(shares)
    if frozen := figures.get("frozen-node"):
        tables.append(_frozen_table(frozen))
    return "\n\n".join(tables)


def plot(race: Figures, file: Path) -> None:
    names = sorted(race, key=lambda name: race[name]["movesPerSecond"])
    figure = Figure(figsize=(7.5, 3), layout="constrained")
    axes = figure.subplots()
    colours = ["#1f6f8b" if name.startswith("kifu") else "#a9a9a9" for name in names]
    axes.barh(names, [race[name]["movesPerSecond"] for name in names], color=colours)
    for row, name in enumerate(names):
        rounds = race[name]["rounds"]
        axes.plot(rounds, [row] * len(rounds), "k|")
        axes.text(max(rounds), row, f"  {race[name]['movesPerSecond']:,.0f}", va="center")
    axes.set_xlabel("moves per second (bar: median, ticks: rounds)")
    axes.margins(x=0.1)
    axes.spines[["top", "right"]].set_visible(False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "kifu"}):
        figure.savefig(file, metadata={"Date": None})
