"""Two nodes that start at the same moment on a new store, as they do in a deployment."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

from tests.harness import Server


@contextmanager
def two_nodes(database, **flags):
    with ExitStack() as stack:
        with ThreadPoolExecutor(2) as threads:
            starts = [threads.submit(lambda: stack.enter_context(closing(Server(database, **flags)))) for _ in range(2)]
        yield [start.result() for start in starts]
