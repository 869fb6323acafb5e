"""uv run --group bench python -m bench.soak"""

import time
from collections import Counter
from contextlib import ExitStack
from random import Random

import click

from bench.soak.audit import Log, audit, read_log
from bench.soak.deployment import KINDS, Deployment, Fault, draw_faults
from bench.soak.ledger import UNDO, Ledger
from bench.soak.tables import Table, seat_tables
from tests.backends import eventually
from tests.harness import kifu
from tests.system.crowd import check_projections_equal_a_rebuild

_MOVES_BETWEEN_FAULTS = 25
_FINISHING_SECONDS = 180
_EXAMPLES = 5


def _play_through(faults: list[Fault], deployment: Deployment, tables: list[Table], ledger: Ledger) -> Counter[str]:
    """Strike each fault in mid-play, and then let every table finish. Returns how many of each kind struck."""
    struck: Counter[str] = Counter()
    started = time.monotonic()
    for table in tables:
        table.start()
    try:
        for number, fault in enumerate(faults, 1):
            wanted = len(ledger.acknowledged) + _MOVES_BETWEEN_FAULTS
            eventually(lambda wanted=wanted: len(ledger.acknowledged) >= wanted, 60)
            progress = f"{len(ledger.acknowledged):,} acknowledged, {len(ledger.problems)} problems"
            click.echo(f"{time.monotonic() - started:4.0f} s, {progress}. Fault {number}: {fault.kind}", err=True)
            deployment.strike(fault)
            struck[fault.kind] += 1
        deployment.wait_for_nodes()
        deployment.check_nodes()
    except AssertionError as error:
        ledger.problems.append(f"the deployment did not recover after {struck.total()} faults: {error}")
    _finish(tables, ledger)
    return struck


def _finish(tables: list[Table], ledger: Ledger) -> None:
    """A match or a tournament that cannot be finished has lost a bot, a clock or its director."""
    deadline = time.monotonic() + _FINISHING_SECONDS
    for table in tables:
        table.last_round.set()
    click.echo("The tables finish their matches.", err=True)
    for table in tables:
        table.join(max(0, deadline - time.monotonic()))
        if table.is_alive():
            ledger.problems.append(f"{table.name} was still playing after {_FINISHING_SECONDS} s")


def _failures(deployment: Deployment, tables: list[Table], ledger: Ledger, log: Log) -> dict[str, list[object]]:
    """What each check found. All the lists are empty after a good run."""
    findings = audit(ledger.acknowledged, log)
    behind = [
        subscriber.name
        for table in tables
        for subscriber in table.subscribers
        if not subscriber.agrees_with([event.type for event in log.get(subscriber.match, [])])
    ]
    check = kifu("check", "--database", deployment.database)
    logged = [line for node in deployment.nodes for line in node.log().splitlines()]
    return {
        "acknowledged moves and undos that are missing": [*findings.missing],
        "receipts that do not match the log": [*findings.wrong_receipts],
        "moves stored twice, or though refused": [*findings.surplus],
        "subscribers that missed, repeated or reordered an update": [*behind],
        "failures of `kifu check`": [check.stdout + check.stderr] if check.returncode else [],
        "failures of the projections to equal a rebuild": _rebuild_failures(deployment),
        "traces in the nodes' logs": [line for line in logged if '"trace"' in line or "Traceback" in line],
        "other problems": [*ledger.problems],
    }


def _rebuild_failures(deployment: Deployment) -> list[object]:
    try:
        check_projections_equal_a_rebuild(deployment.nodes[0])
    except AssertionError as error:
        return [repr(error)]
    return []


def _work_done(tables: list[Table], ledger: Ledger, log: Log) -> dict[str, int]:
    events = [event for events in log.values() for event in events]
    undos = sum(each.move == UNDO for each in ledger.acknowledged)
    return {
        "acknowledged moves": len(ledger.acknowledged) - undos,
        "acknowledged undos": undos,
        "moves by bots and clocks": sum(bool(event.move and not event.actor) for event in events),
        "time-outs": sum(event.type == "SeatTimedOut" for event in events),
        "outages given back to clocks": sum(event.type == "ClocksExtended" for event in events),
        "subscribers": sum(len(table.subscribers) for table in tables),
        **dict(sorted(ledger.counts.items())),
    }


@click.command()
@click.option("--faults", default=200, show_default=True, type=click.IntRange(1))
@click.option("--seed", default=1, show_default=True, help="It fixes the order and the lengths of the faults.")
@click.option("--kind", "kinds", multiple=True, type=click.Choice(KINDS), help="Only these kinds of fault.")
@click.option("--asynchronous", is_flag=True, help="Fail over to a standby that is behind. The soak must then fail.")
def main(faults: int, seed: int, kinds: tuple[str, ...], asynchronous: bool) -> None:
    """Play on three nodes through random faults, and exit with 1 if anything acknowledged was lost or doubled."""
    chance, ledger = Random(seed), Ledger()
    drawn = draw_faults(faults, list(kinds or KINDS), chance)
    with ExitStack() as stack:
        deployment = Deployment(stack, synchronous=not asynchronous)
        tables = seat_tables(deployment.nodes, ledger, chance)
        started = time.monotonic()
        struck = _play_through(drawn, deployment, tables, ledger)
        seconds = round(time.monotonic() - started)
        # Or the clocks and bots of an abandoned match would change the store under the checks.
        deployment.end_nodes()
        log = read_log(deployment.database)
        failures = _failures(deployment, tables, ledger, log)

    counts = {"seconds of play": seconds, "faults": struck.total()} | {kind: struck[kind] for kind in KINDS}
    for name, count in (counts | _work_done(tables, ledger, log)).items():
        click.echo(f"{count:8,} {name}")
    for name, found in failures.items():
        click.echo(f"{len(found):8,} {name}")
        for example in found[:_EXAMPLES]:
            click.echo(f"           {example}")
    if any(failures.values()):
        raise click.ClickException("The soak failed.")


if __name__ == "__main__":
    main()
