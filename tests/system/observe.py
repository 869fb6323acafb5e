"""What a host sees of a node from outside: its metrics, its processes and its channels in Redis."""

from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families


def metric(node, name, **labels):
    """The sum of the samples that have these labels. Each call is a new connection, so any worker may answer."""
    text = node.http.get("/metrics", headers={"Connection": "close"}).text
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


def followers(redis, id):
    """How many processes Redis would wake for a match."""
    with redis.client() as client:
        return sum(client.pubsub_numsub(channel)[0][1] for channel in client.pubsub_channels(f"*match:{id}"))


def children(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [int(child) for task in tasks for child in (task / "children").read_text().split()]


def workers(node):
    return [pid for pid in children(node.process.pid) if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def state(pid):
    """T when it is stopped, and Z when it has ended."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
    except (FileNotFoundError, ProcessLookupError):
        return "Z"


def is_running(pid):
    return state(pid) != "Z"
