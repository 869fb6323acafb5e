import pytest

from services.ambient import SYSTEM_CLOCK
from services.signing import notice


@pytest.fixture
def short_notice(monkeypatch):
    """For a test in which no node has to hear of a change before it takes effect."""
    monkeypatch.setattr(notice, "NOTICE_SECONDS", 0.01)


@pytest.fixture
def start(start_node):
    """Starts nodes on the real clock, by which the commands go."""
    return lambda *database, **flags: start_node(*database, clock=SYSTEM_CLOCK, **flags)
