import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from services.ambient import new_salt
from tests.harness import ROOT

_AFTER_A_FORK = """
import os
from services.ambient import new_salt
new_salt()
if os.fork():
    os.wait()
print(new_salt(), flush=True)
"""


def test_threads_never_get_the_same_salt():
    with ThreadPoolExecutor(4) as threads:
        lists = list(threads.map(lambda _: [new_salt() for _ in range(2_000)], range(4)))

    salts = {salt for each in lists for salt in each}
    assert len(salts) == 8_000
    assert all(re.fullmatch("[0-9a-f]{32}", salt) for salt in salts)


def test_a_forked_process_has_salts_of_its_own():
    printed = subprocess.check_output([sys.executable, "-c", _AFTER_A_FORK], cwd=ROOT, text=True)

    childs, parents = printed.split()
    assert childs != parents
